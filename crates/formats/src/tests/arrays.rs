//! Tests of numpy's arrays and of PLY files. The Python package's tests check arrays against numpy itself.

use super::*;

fn npy(element: &str, is_fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header =
        format!("{{'descr': '{element}', 'fortran_order': {order}, 'shape': {shape}, }}\n");
    let length = (header.len() as u16).to_le_bytes();
    [b"\x93NUMPY\x01\x00", &length[..], header.as_bytes(), data].concat()
}

#[test]
fn an_array_is_indexed_by_x_first_in_a_world_of_its_size() {
    let expected = live_cells([[-1, 0, 0], [0, 1, 0]]);
    let big_endian = [0, 1, 0, 0, 0, 1].map(i16::to_be_bytes).concat();
    let floats = [0.0, 1.0, 0.0, 0.0, 0.0, 1.0]
        .map(f64::to_le_bytes)
        .concat();
    for bytes in [
        npy("|b1", false, "(2, 3)", &[0, 1, 0, 0, 0, 1]),
        npy("|u1", true, "(2, 3)", &[0, 0, 255, 0, 0, 255]),
        npy(">i2", false, "(2, 3)", &big_endian),
        npy("<f8", false, "(2L, 3L, 1L)", &floats),
    ] {
        let scene = open_with(&bytes, "");
        assert_eq!(scene.topology.sides(), [2, 3, 1]);
        assert_eq!(**scene.pattern().unwrap(), expected);
        let solid = open_with(&bytes, "rule=5766 edges=infinite");
        assert_eq!(**solid.pattern().unwrap(), expected);
    }
}

#[test]
fn a_bad_array_is_refused_with_its_cause() {
    for (bytes, says) in [
        (npy("|u1", false, "(4,)", &[0; 4]), "it needs 2 or 3"),
        (npy("|u1", false, "(2, 2)", &[0; 3]), "cut off"),
        (
            npy("<i8", false, "(4000000000, 4000000000, 4000000000)", &[]),
            "cut off",
        ),
        (npy("|i1", false, "(1, 1)", &[255]), "holds -1"),
        (
            npy("<f4", false, "(1, 1)", &0.5_f32.to_le_bytes()),
            "holds 0.5",
        ),
        (npy("|O", false, "(1, 1)", &[0; 8]), "type is \"|O\""),
        (npy("|u1", false, "(1, 1)", &[2]), "state 2"),
        (b"\x93NUMPY\x01\x00\xff\xff{".to_vec(), "header is damaged"),
    ] {
        let opened = read(&bytes, "", &Options::default()).map_err(|error| error.to_string());
        let built = opened.and_then(|story| {
            story
                .present(Limits::default())
                .map_err(|it| it.to_string())
        });
        let problem = built.err().unwrap();
        assert!(problem.contains(says), "{problem}");
    }
}

#[test]
fn an_array_too_large_to_write_is_refused_and_an_empty_one_reads_back() {
    let far = opened_story(read(b"0,0\n900000,900000", "", &Options::default()).unwrap());
    let written = Format::for_file("a.npy", Two)
        .unwrap()
        .write(&far.export(None), &mut Vec::new());
    assert!(
        written
            .unwrap_err()
            .to_string()
            .contains("(900001, 900001)")
    );
    let empty = opened_story(read(b"b!", "", &Options::default()).unwrap());
    assert_eq!(cells(saved(&empty, "a.npy").0), Pattern::default());
}

fn ply(format: &str, properties: &str, count: usize, data: &[u8]) -> Vec<u8> {
    let lines = properties.split(',').map(|it| format!("property {it}\n"));
    let lines: String = lines.collect();
    let header = format!(
        "ply\nformat {format} 1.0\ncomment a b\nelement vertex {count}\n{lines}end_header\n"
    );
    [header.as_bytes(), data].concat()
}

#[test]
fn a_ply_gives_its_points_whatever_else_it_holds() {
    let expected = live_cells([[1, 2, 3], [-4, 5, 6]]);
    let xyz = "float x,float y,float z";
    let point = |place: [i32; 3]| [&place.map(i32::to_be_bytes).concat()[..], &[9]].concat();
    let binary = [point([1, 2, 3]), point([-4, 5, 6])].concat();
    let coloured = ply(
        "ascii",
        &format!("{xyz},uchar red,uchar green,uchar blue"),
        2,
        b"1 2 3 0 0 0\n-4 5 6 9 9 9",
    );
    let from_windows = format!(
        "\u{feff}{}",
        String::from_utf8_lossy(&coloured).replace('\n', "\r\n")
    );
    for bytes in [
        coloured,
        from_windows.into(),
        ply("ascii", xyz, 2, b"1.5 2.5 3.5\n-3.5 5.5 6.5\n"),
        ply(
            "ascii",
            "uchar state,int z,int y,int x",
            3,
            b"1 3 2 1\n1 6 5 -4\n0 7 7 7\n",
        ),
        ply(
            "binary_big_endian",
            "int x,int y,int z,uchar red",
            2,
            &binary,
        ),
    ] {
        assert_eq!(
            cells(&bytes),
            expected,
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
    let mesh = "float x,float y,float z\nelement face 1\nproperty list uchar int vertex_indices";
    for (bytes, says) in [
        (
            ply("ascii", xyz, 3, b"1 2 3\n"),
            "point 2 of 3 is damaged or cut off",
        ),
        (
            ply("binary_little_endian", xyz, usize::MAX, &[0; 13]),
            "point 2 of",
        ),
        (ply("ascii", xyz, 1, b"0.1 2 3\n"), "not on a grid"),
        (ply("ascii", mesh, 1, b"0 0 0\n3 0 0 0\n"), "in one place"),
        (ply("ascii", "float a", 1, b"0\n"), "an x and a y"),
    ] {
        assert!(refusal(&bytes).contains(says), "{}", refusal(&bytes));
    }
}
