//! What users stored with a release opens in every later one, and hostile files are refused cheaply.

mod support;

use support::Folder;

const WORLD: &str = include_str!("fixtures/v1/world.ron");
const LINK: &str = include_str!("fixtures/v1/link.txt");
const CELLS: &str = include_str!("fixtures/v1/cells.csv");

#[test]
fn version_1_worlds_and_links_give_their_cells_and_keep_their_view() {
    let folder = Folder::new();
    for stored in [WORLD, LINK] {
        folder.write("stored", stored);
        assert_eq!(folder.json("run stored --link -o cells.csv")["link"], LINK.trim());
        assert_eq!(folder.read("cells.csv"), CELLS);
    }
}

#[test]
fn a_newer_version_is_refused_by_name_and_left_untouched() {
    let folder = Folder::new();
    for newer in [WORLD.replace("version: 1", "version: 2"), LINK.replace("#v=1", "#v=2")] {
        folder.write("newer.ron", &newer);
        assert!(folder.refusal("run newer.ron -o newer.ron", 1).contains("version 2"));
        assert_eq!((folder.read("newer.ron"), folder.names().len()), (newer, 1));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn hostile_files_are_refused_within_3_gb() {
    use std::io::Write;

    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&[b'b'; 1 << 22]).unwrap();
    let tree: String =
        (4..=60).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    let vox = |chunks: &[u8]| {
        [b"VOX \x96\0\0\0MAIN\0\0\0\0", &(chunks.len() as u32).to_le_bytes()[..], chunks].concat()
    };
    let folder = Folder::new();
    for (contents, says) in [
        (b"x = 1, y = 1\n100000000000000o!".to_vec(), "too large"),
        (b"x = 1, y = 1\n18446744073709551616o!".to_vec(), "count is too large"),
        (format!("[M2]\n*$\n{tree}").into_bytes(), "too large"),
        (b"[M2]\n9 1 1 1 1".to_vec(), "before it is defined"),
        (packer.finish().unwrap().repeat(1000), "unpacks to more than"),
        (format!("(version: 1, a: {}", "(".repeat(1 << 20)).into_bytes(), "nests deeper"),
        (vox(b"SIZE\x0c\0\0\0\0\0\0\0\x01\0\0\0\x01\0\0\0\x01\0\0\0XYZI\x04\0\0\0\0\0\0\0\xff\xff\xff\xff"), "a length that it does not have"),
        (vox(b"nGRP\x10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x01\0\0\0\0\0\0\0"), "holds itself"),
        ((0..1u32 << 20).map(|index| (index.wrapping_mul(2_654_435_761) >> 13) as u8).collect(), "binary data"),
    ] {
        folder.write("hostile", contents);
        let script = "ulimit -v 3000000 && exec \"$0\" run hostile";
        let output = folder.command("sh", "-c").args([script, support::LIFECUBE]).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && message.contains(says), "{says}: {message}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_write_that_fails_halfway_keeps_the_earlier_file() {
    let folder = Folder::new();
    folder.write("world.csv", "earlier");
    // A limit on file size fails a write as a full disk does.
    let script = "trap '' XFSZ && ulimit -f 8 && exec \"$0\" run -o world.csv";
    let output = folder.command("sh", "-c").args([script, support::LIFECUBE]).output().unwrap();
    assert!(
        output.status.code() == Some(1)
            && String::from_utf8_lossy(&output.stderr).contains("cannot write")
    );
    assert_eq!((folder.read("world.csv").as_str(), folder.names().len()), ("earlier", 1));
}
