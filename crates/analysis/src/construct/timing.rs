//! A bound on how long a circuit takes to settle, whatever its inputs are.

use super::layout::Layout;
use super::parts::{PERIOD, TAP_LAG};

/// The periods that a crossing or an eater needs to repeat, once the streams that reach it do.
const RECOVERY: i64 = 1;
/// The periods that a tap needs to repeat. A tap loses the first ship after a gap.
const TAP_RECOVERY: i64 = 3;

/// The generations after which the whole world repeats, counted from the start or from a change of input.
pub fn settling_time(layout: &Layout) -> u64 {
    let mut along = vec![Vec::new(); layout.streams.len()];
    for (index, crossing) in layout.crossings.iter().enumerate() {
        for stream in crossing.streams {
            along[stream].push((crossing.node, Some(index)));
        }
    }
    for (stops, stream) in along.iter_mut().zip(&layout.streams) {
        stops.push((stream.eater(), None));
        stops.sort_by_key(|&(site, _)| stream.heading.distance(stream.gun, site));
    }
    // A ship flies one site in a period. Signals never loop back, so raising each crossing's time comes to an end.
    let mut periods = vec![0; layout.crossings.len()];
    let mut longest = 0;
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (stops, stream) in along.iter().zip(&layout.streams) {
            let (mut site, mut time) = (stream.gun, 0);
            for &(next, crossing) in stops {
                let is_tap = crossing.is_some_and(|index| layout.crossings[index].lag == TAP_LAG);
                time += stream.heading.distance(site, next)
                    + if is_tap { TAP_RECOVERY } else { RECOVERY };
                site = next;
                if let Some(index) = crossing {
                    has_changed |= time > periods[index];
                    time = time.max(periods[index]);
                    periods[index] = time;
                }
            }
            longest = longest.max(time);
        }
    }
    (longest * PERIOD) as u64
}
