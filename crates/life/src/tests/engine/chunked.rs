use crate::cells::Row;
use crate::engine::chunked::Chunked;
use crate::engine::plane_engine::PlaneEngine;
use crate::testing::soup_world;
use crate::{BitPlanes, Cells, Limits, Work};

#[test]
fn endless_growth_stops_at_the_limit_with_the_world_whole() {
    let mut free = soup_world("B2/S", [0; 3], 20, 0.3);
    let mut limited = Chunked::new(
        [*free.rule(); 2],
        &BitPlanes::new(free.topology(), 2, Limits::megabytes(1)),
    )
    .unwrap();
    for (start, row) in Row::adding(&free.pattern().unwrap(), 2) {
        limited.write(start, &row).unwrap();
    }
    let mut generation = 0;
    let error = limited
        .advance(&mut generation, 100_000, Work::UNLIMITED)
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "the pattern has outgrown the limit of 1 MB of memory"
    );
    let chunks = limited.planes().chunk_count() as u64;
    assert!(limited.planes().layout.footprint(chunks).bytes <= 1_000_000);

    limited.planes_mut().limits = Limits::default();
    let target = generation + 10;
    limited
        .advance(&mut generation, target, Work::UNLIMITED)
        .unwrap();
    free.advance(target).unwrap();
    assert!(Cells::Planes(limited.planes()).pattern() == free.pattern());
}
