//! Tests of the time and the cell count in an autosave.

use super::*;

#[test]
fn a_count_that_has_saturated_is_not_given() {
    let link = include_str!("../../../../tests/fixtures/v2/parity-link.txt");
    let kept = AutosaveFile::read(&AutosaveFile::stamped(link, 7, u64::MAX));
    assert_eq!(kept.unwrap().cells, None);
}

#[test]
fn autosaves_of_every_release_give_their_time_and_cells() {
    let cells = include_str!("../../../../tests/fixtures/v1/cells.csv")
        .lines()
        .count() as u64
        - 1;
    let world = include_str!("../../../../tests/fixtures/v1/world.ron");
    let link = include_str!("../../../../tests/fixtures/v1/link.txt");
    let stamped = include_str!("../../../../tests/fixtures/v1-additions/autosave");
    for (stored, kept_at, cells, extension) in [
        (world, None, Some(cells), "ron"),
        (link, None, None, "txt"),
        (
            &AutosaveFile::stamped(link, 7, cells),
            Some(7),
            Some(cells),
            "txt",
        ),
        (stamped, Some(1_798_275_600), Some(3), "ron"),
    ] {
        let kept = AutosaveFile::read(stored).unwrap();
        assert_eq!(kept.kept_at, kept_at);
        assert_eq!(kept.cells, cells);
        assert_eq!(kept.extension(), extension);
    }
}
