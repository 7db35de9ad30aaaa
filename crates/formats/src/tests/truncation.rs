//! Tests that a file that is cut off is refused, or opens with a notice.

use life::{Bounds, Rule, Table};

use super::*;

const TABLE: &str = "@RULE Two\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n2,0,0,1\n";

fn written(rule: Rule, name: &str, seed: u64) -> Vec<u8> {
    let bounds = Bounds::of_cell([7, 0, 0]).grown([14, 2, rule.dimensions().margins(1)[2]]);
    let scene = Scene {
        rule,
        topology: Topology::infinite(rule.dimensions()),
        start: Start::Pattern(Arc::new(random_cells(bounds, rule.states(), seed))),
        generation: 12,
        inside: None,
    };
    saved(&opened_story(Story::new("A soup", scene)), name).0
}

/// Whether reading these bytes is refused, or says that they may be cut off.
fn is_reported(bytes: &[u8]) -> bool {
    let story = read(bytes, "test", &Options::default());
    story.map_or(true, |story| story.notices.join(" ").contains("cut off"))
}

/// Returns the lengths at which a cut file opens with no notice. Losing only the last line end does not count as a cut.
fn silent_cuts(bytes: &[u8]) -> Vec<usize> {
    assert!(!is_reported(bytes), "{}", String::from_utf8_lossy(bytes));
    let length = bytes.strip_suffix(b"\n").unwrap_or(bytes).len();
    (0..length)
        .filter(|&end| !is_reported(&bytes[..end]))
        .collect()
}

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

#[test]
fn our_trees_are_refused_when_cut_off_at_any_byte() {
    for (seed, (text, name)) in (0..).zip([
        ("B3/S23", "a.mc"),
        ("345/2/40", "a.mc"),
        ("4/4/2", "a.mc3"),
        ("4/4/5", "a.mc3"),
        ("B3/S23", "a.mc.gz"),
    ]) {
        let bytes = written(rule(text), name, seed);
        assert_eq!(notes(&bytes), "");
        for end in 0..bytes.len() {
            let opened = read(&bytes[..end], name, &Options::default());
            assert!(opened.is_err(), "{name} under {text}, at byte {end}");
        }
    }
}

#[test]
fn our_other_files_are_told_when_cut_off_at_any_byte() {
    for (seed, (rule, name)) in (0..).zip([
        (Rule::LIFE, "a.rle"),
        (rule("345/2/40"), "a.rle"),
        (Table::read(TABLE).unwrap().into(), "a.rle"),
        (rule("4/4/5"), "a.rle3"),
        (Rule::LIFE, "a.cells"),
        (Rule::LIFE, "a.csv.gz"),
        (Rule::LIFE, "a.npy"),
        (Rule::LIFE, "a.ron"),
        (rule("4/4/2"), "a.vox"),
    ]) {
        let bytes = written(rule, name, seed);
        let cuts = silent_cuts(&bytes).into_iter();
        let starts: Vec<_> = cuts
            .map(|end| String::from_utf8_lossy(&bytes[..end]))
            .collect();
        assert!(starts.is_empty(), "{name} under {rule}: {starts:?}");
    }
}

#[test]
fn our_cell_list_is_told_when_cut_off_inside_a_row() {
    let bytes = written(Rule::LIFE, "a.csv", 1);
    for end in silent_cuts(&bytes) {
        assert_eq!(bytes[end - 1], b'\n', "at byte {end}");
    }
}

#[test]
fn a_tree_with_no_end_mark_opens_whole_and_is_told_when_cut_off() {
    for (seed, (text, name)) in
        (0..).zip([("B3/S23", "a.mc"), ("345/2/4", "a.mc"), ("4/4/2", "a.mc3")])
    {
        let marked = String::from_utf8(written(rule(text), name, seed)).unwrap();
        let plain = marked.replace(", ends with #END", "").replace("#END", "");
        assert_eq!(
            open_with(plain.as_bytes(), ""),
            open_with(marked.as_bytes(), "")
        );
        assert_eq!(silent_cuts(plain.as_bytes()), [0; 0], "{name} under {text}");
    }
}

#[test]
fn other_programs_files_are_told_where_they_show_a_cut() {
    let timeline = "[M2] (golly 4.0)\n#FRAMES 2 0 2^0\n*$\n4 1 0 0 0\n#FRAME 0 2\n4 0 1 0 0\n#FRAME 1 3\n4 0 0 1 0\n";
    for (whole, lost) in [
        (
            "[M2] (golly 4.0)\n#R Life\n*$\n**$\n4 1 2 0 0\n",
            "4 1 2 0 0\n",
        ),
        (
            "[M2] (golly 4.0)\n#R Life\n**$\n4 1 0 0 0\n",
            "*$\n4 1 0 0 0\n",
        ),
        ("[M2]\n#R Life\n*$\n", "*$\n"),
        (timeline, "4 0 1 0 0\n#FRAME 1 3\n4 0 0 1 0\n"),
        ("x = 3, y = 3\nbo$2bo$3o!", "3o!"),
        ("x=1 y=1 z=2\no/o!", "o!"),
        ("#Life 1.05\n#P 0 0\n*\n#P 5 5\n*\n", "*\n"),
        ("#Life 1.06\n0 0\n", "0 0\n"),
        ("#MCell 4.20\n#L A$12A\n", "2A\n"),
        ("#MCell 4.20\n#RULE 23/3\n#L A\n", "\n#L A\n"),
        ("!Name: Dot\nO\n", "O\n"),
        (
            "[[0,1,0,0,0],\n [0,0,1,0,0],\n [1,1,1,0,0]]",
            " [1,1,1,0,0]]",
        ),
        ("[(1, 0), (2, 5), (7, 2)]", " 2)]"),
    ] {
        assert!(!is_reported(whole.as_bytes()), "{whole}");
        assert!(
            is_reported(whole.strip_suffix(lost).unwrap().as_bytes()),
            "{whole}"
        );
    }
}

#[test]
fn a_root_that_stops_inside_a_number_is_told_though_it_uses_every_node() {
    // The root's children are nodes 3 and 30, which have the same level.
    let mut whole = "[M2]\n*$\n4 1 0 0 0\n5 2 0 0 0\n".to_owned();
    whole += &"*$\n".repeat(13);
    whole += "4 4 5 6 7\n4 8 9 10 11\n4 12 13 14 15\n4 16 0 0 0\n5 17 18 19 20\n";
    whole += &"*$\n".repeat(6);
    whole += "4 22 23 24 25\n4 26 27 0 0\n5 28 29 0 0\n6 3 21 30 30";
    assert!(!is_reported(whole.as_bytes()));
    assert!(is_reported(&whole.as_bytes()[..whole.len() - 1]));
}

#[test]
fn a_picture_that_lacks_some_of_its_pixels_is_told() {
    let shades = image::GrayImage::from_fn(32, 32, |x, y| [(x * y * 37) as u8].into());
    let picture = image::DynamicImage::from(shades).into_rgb8();
    for format in [
        image::ImageFormat::Jpeg,
        image::ImageFormat::Png,
        image::ImageFormat::Gif,
    ] {
        let mut bytes = std::io::Cursor::new(Vec::new());
        picture.write_to(&mut bytes, format).unwrap();
        let bytes = bytes.into_inner();
        assert!(!is_reported(&bytes), "{format:?}");
        // The last 20 bytes may hold only checksums and end markers.
        for end in (10..bytes.len() - 20).step_by(7) {
            assert!(is_reported(&bytes[..end]), "{format:?} at byte {end}");
        }
    }
}
