//! Tests that hostile files are refused cheaply, and that a failed save loses nothing.

use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;

use crate::support::{Folder, LIFECUBE, printed, until};

#[test]
fn hostile_files_are_refused_within_3_gb() {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&[b'b'; 1 << 22]).unwrap();
    let tree: String = (4..=60)
        .map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3))
        .collect();
    let vox = |chunks: &[u8]| {
        [
            b"VOX \x96\0\0\0MAIN\0\0\0\0",
            &(chunks.len() as u32).to_le_bytes()[..],
            chunks,
        ]
        .concat()
    };
    let folder = Folder::new();
    for (contents, says) in [
        (b"x = 1, y = 1\n100000000000000o!".to_vec(), "too large"),
        (b"x = 1, y = 1\n18446744073709551616o!".to_vec(), "count is too large"),
        (format!("[M2]\n#R B3/S23:T100\n*$\n{tree}").into_bytes(), "Only an infinite world"),
        (b"[M2]\n9 1 1 1 1".to_vec(), "before it is defined"),
        (packer.finish().unwrap().repeat(1000), "unpacks to more than"),
        (format!("(version: 1, a: {}", "(".repeat(1 << 20)).into_bytes(), "nests deeper"),
        (format!("Preset(version: 1, start: Cells([{}]))", "(0,0,0),".repeat(2_000_000)).into_bytes(), "limit of 10 MB"),
        (vox(b"SIZE\x0c\0\0\0\0\0\0\0\x01\0\0\0\x01\0\0\0\x01\0\0\0XYZI\x04\0\0\0\0\0\0\0\xff\xff\xff\xff"), "a length that it does not have"),
        (vox(b"nGRP\x10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x01\0\0\0\0\0\0\0"), "holds itself"),
        ((0..1u32 << 20).map(|index| (index.wrapping_mul(2_654_435_761) >> 13) as u8).collect(), "binary data"),
    ] {
        folder.write("hostile", contents);
        let script = "ulimit -v 3000000 && exec \"$0\" run hostile";
        let output = folder.command("sh", "-c").args([script, LIFECUBE]).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1), "{says}: {message}");
        assert!(message.contains(says), "{says}: {message}");
    }
}

#[test]
fn a_write_that_fails_halfway_keeps_the_earlier_file() {
    let folder = Folder::new();
    folder.write("world.csv", "earlier");
    // A limit on file size fails a write as a full disk does.
    let script = "trap '' XFSZ && ulimit -f 8 && exec \"$0\" run -o world.csv";
    let output = folder
        .command("sh", "-c")
        .args([script, LIFECUBE])
        .output()
        .unwrap();
    assert!(output.status.code() == Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"));
    assert_eq!(folder.read("world.csv").as_str(), "earlier");
    assert_eq!(folder.names().len(), 1);
}

#[test]
fn a_kill_in_mid_save_keeps_the_earlier_file_and_leaves_a_draft_in_plain_sight() {
    let folder = Folder::new();
    folder.write("world.csv", "earlier");
    let mut run = folder
        .command(LIFECUBE, "run --size 400 --soup full -o world.csv")
        .spawn()
        .unwrap();
    let is_begun = |name: &String| {
        name.ends_with(".part")
            && folder
                .path(name)
                .metadata()
                .is_ok_and(|draft| draft.len() > 0)
    };
    let draft = until("the save to begin", || {
        folder.names().into_iter().find(is_begun)
    });
    run.kill().unwrap();
    assert_eq!(run.wait().unwrap().code(), None);
    assert_eq!(folder.read("world.csv"), "earlier");
    assert!(draft.starts_with("world.csv."));
}

#[test]
fn a_folder_that_cannot_be_written_is_named_before_any_work() {
    const NOBODY: u32 = 65534;
    let folder = Folder::new();
    folder.write("world.csv", "earlier");
    // Root may write anywhere, so another user runs a copy that it can reach.
    printed(folder.command("cp", "").args([LIFECUBE, "lifecube"]));
    let set_mode =
        |mode| fs::set_permissions(folder.path(""), Permissions::from_mode(mode)).unwrap();
    set_mode(0o555);
    let outputs = ["-o world.csv", "--stats new.csv"].map(|flag| {
        let mut command = folder.command(
            "./lifecube",
            &format!("run --preset acorn -n 99999999999 {flag}"),
        );
        if folder.path("").metadata().unwrap().uid() == 0 {
            command.uid(NOBODY);
        }
        command.output().unwrap()
    });
    set_mode(0o700);
    for output in outputs {
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1), "{message}");
        assert!(message.contains("Permission denied"), "{message}");
    }
    assert_eq!(folder.read("world.csv"), "earlier");
}

#[test]
fn a_few_bytes_that_stand_for_too_many_chunks_are_refused_within_300_mb() {
    let folder = Folder::new();
    for runs in ["536000000o".to_owned(), "9000000o64$".repeat(100)] {
        folder.write("hostile", format!("x=1,y=1\n{runs}!"));
        let script = "ulimit -d 300000 && exec \"$0\" run hostile --threads 1";
        let output = folder
            .command("sh", "-c")
            .args([script, LIFECUBE])
            .output()
            .unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(message.contains("limit of 2000 MB"), "{message}");
    }
}

#[test]
fn a_model_is_written_or_refused_within_150_mb() {
    let folder = Folder::new();
    let soup = "--size 400 --soup full --density 0.3";
    for (arguments, says) in [
        ("--preset r-pentomino -n 10000 --base --join", "is 1 piece"),
        (
            "--preset r-pentomino -n 10000 --base --cell-size 0.01",
            "is 1 piece",
        ),
        (&format!("{soup} --join"), "the limit is 4000 MB"),
        (
            &format!("{soup} --one-piece --max-memory 100"),
            "the limit is 100 MB",
        ),
    ] {
        let script =
            format!("ulimit -d 150000 && exec \"$0\" run {arguments} --threads 1 -o a.stl");
        let output = folder
            .command("sh", "-c")
            .args([&script, LIFECUBE])
            .output()
            .unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(message.contains(says), "{arguments}: {message}");
    }
}

#[test]
fn no_argument_or_file_sends_control_characters_to_the_terminal() {
    let folder = Folder::new();
    let escape = "\u{1b}]0;x\u{7}\u{9b}2J";
    folder.write("rule.rle", format!("x = 1, y = 1, rule = B3/{escape}\no!"));
    for arguments in [
        format!("run --rule 4/{escape}/5"),
        format!("run --size {escape}"),
        format!("run --{escape}"),
        format!("run --preset {escape}"),
        format!("run {escape}.rle"),
        "run rule.rle".to_owned(),
    ] {
        // Colours are forced, since the program would otherwise strip escapes from output that goes to a pipe.
        let output = folder
            .command(LIFECUBE, &arguments)
            .env("CLICOLOR_FORCE", "1")
            .output()
            .unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.starts_with("error"), "{message:?}");
        assert!(
            !message.contains(|c: char| c.is_control() && c != '\n'),
            "{message:?}"
        );
    }
}
