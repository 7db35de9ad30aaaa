//! Detects from its nodes that a macrocell file with no `#END` may be cut off.

use life::TreeShape;

use super::node_reader::NodeSummary;
use crate::text::lines;

/// Describes the first sign that `text` is only the start of a file.
pub(super) fn truncation_sign(
    text: &str,
    summary: &NodeSummary,
    shape: TreeShape,
) -> Option<&'static str> {
    let mut filled = lines(text).filter(|line| !line.text.is_empty());
    let first = filled.next()?.text;
    // Golly's timeline is a tree for each frame, with a `#FRAME` line after each, and then the present's.
    let frames = filled
        .clone()
        .filter(|line| line.text.starts_with("#FRAME "))
        .count();
    let promised_frames = filled.clone().find_map(|line| {
        let count = line.after("#FRAMES ")?.split(' ').next()?;
        count.parse().ok()
    });
    let last = filled.last()?.text;
    // A file that names no program on its first line may be typed by hand, and may have any node for its root.
    let is_root_too_small = match first.split_once('(') {
        Some((_, program)) if program.starts_with("Lifecube") => summary.level < shape.level(1),
        Some(_) => summary.level == 1 || last.starts_with(['.', '*', '$']),
        None => false,
    };
    let last_child = last.rsplit(' ').next().and_then(|word| word.parse().ok());
    let could_go_on = |child: usize| child > 0 && child.saturating_mul(10) < summary.nodes;
    if summary.nodes == 0 {
        Some("it has no cells")
    } else if promised_frames > Some(frames) {
        Some("its timeline lacks some of its frames")
    } else if summary.roots > 1 + frames {
        Some("its last node does not use all the others, so only a part of its cells is shown")
    } else if is_root_too_small {
        Some("its last node is too small to be the root")
    } else if text.ends_with(last) && !last.starts_with('#') && last_child.is_some_and(could_go_on)
    {
        Some("its last line has no line end, and may stop inside a number")
    } else {
        None
    }
}
