//! Tests of matrices, and of the cell lists that look like them.

use super::*;

#[test]
fn a_matrix_is_the_same_from_any_program() {
    for text in [
        "0,1,0,0,0\n0,0,1,0,0\n1,1,1,0,0",
        "0 1 0 0\n0 0 1 0\n1 1 1 0\n0 0 0 0",
        "# saved by numpy\n0.0e+00 1.0e+00 0.0e+00 0.0e+00\n0.0e+00 0.0e+00 1.0e+00 0.0e+00\n1.0e+00 1.0e+00 1.0e+00 0.0e+00",
        "0,0;1,0;0,0;0,0;0,0\n0,0;0,0;1,0;0,0;0,0\n1,0;1,0;1,0;0,0;0,0",
        "[[0 1 0]\n [0 0 1]\n [1 1 1]]",
        "[[0. 1.\n  0.]\n [0. 0.\n  1.]\n [1. 1.\n  1.]]",
        "array([[False,  True, False],\n       [False, False,  True],\n       [ True,  True,  True]])",
        "[[0,1,0],[0,0,1],[1,1,1]]",
        "   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1",
        "[[  0 255   0]\n [  0   0 255]\n [255 255 255]]",
        "[['.','#','.'],['.','.','#'],['#','#','#']]",
        "int grid[3][3] = {\n {0,1,0},\n {0,0,1},\n {1,1,1}};",
        "((0, 1, 0), (0, 0, 1), (1, 1, 1))",
        "A = [0 1 0;\n 0 0 1; 1 1 1];",
        "\t#\n\t\t#\n#\t#\t#",
        "P1\n5 3\n0 1 0 0 0\n0 0 1 0 0\n1 1 1 0 0\nThanks",
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
        "0,1,2,3,4\n0,1,0,0,0\n0,0,1,0,0\n1,1,1,0,0",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,1\n\"3\",1,1,1",
        "5 3 4\n0 1 0 0 0\n0 0 1 0 0\n1 1 1 0 0",
        "[0 1 0\n 0 0 1\n 1 1 1]",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 0 1 0\n\"2\" 0 0 1\n\"3\" 1 1 1",
        ",1,\n,,1\n1,1,1",
        "\tx\t\n\t\tx\nx\tx\tx",
        "My glider, by rows\n;;\nFALSE;TRUE;FALSE\nFALSE;FALSE;TRUE\nTRUE;TRUE;TRUE",
    ] {
        assert_eq!(cells(text), live_cells(GLIDER), "{text}");
    }
}

#[test]
fn lines_between_the_rows_of_a_matrix_are_skipped() {
    for text in [
        "+---+---+\n| x |   |\n+---+---+\n| x | x |\n+---+---+",
        "| a | b |\n|---|:--|\n| x |   |\n| x | x |",
    ] {
        assert_eq!(cells(text), cells("o$2o!"), "{text}");
    }
}

#[test]
fn bars_at_the_ends_of_every_row_are_a_frame() {
    for text in [
        "| 0 | 1 | 0 | 0 | 0 |\n| 0 | 0 | 1 | 0 | 0 |\n| 1 | 1 | 1 | 0 | 0 |",
        "  |   | x |   |\n  |   |   | x |\n  | x | x | x |",
        "|    | 0 | 1 | 2 |\n|---:|--:|--:|--:|\n|  0 | 0 | 1 | 0 |\n|  1 | 0 | 0 | 1 |\n|  2 | 1 | 1 | 1 |",
        // The bars in this table are no frame: its first row merely starts and ends with an empty field.
        "|1|\n||1\n1|1|1",
    ] {
        assert_eq!(cells(text), live_cells(GLIDER), "{text}");
    }
    assert!(notes("| 0 | 1 | 0 |\n| 0 | 0 | 1 |\n| 1 | 1 | 1 |").contains("a matrix of 3x3"));
}

#[test]
fn in_a_matrix_255_is_a_state_only_under_a_rule_that_has_it() {
    let state_under = |rule: &str| {
        let flags = format!("table=matrix rule={rule}");
        let Start::Pattern(pattern) = open_with(b"0,0\n0,255", &flags).start else {
            unreachable!()
        };
        pattern.cells().next().unwrap().state
    };
    assert_eq!(state_under("/2/256"), 255);
    assert_eq!(state_under("/2/255"), 1);
    assert_eq!(state_under("B3/S23"), 1);
}

#[test]
fn a_table_that_can_be_either_names_the_other_reading() {
    let glider = "0,1,0\n0,0,1\n1,1,1";
    assert_eq!(cells(glider), live_cells([[0, 1, 0], [0, 0, 1], [1, 1, 1]]));
    assert!(notes(glider).contains("could also be a matrix of 3x3"));
    assert_eq!(
        open_with(glider.as_bytes(), "table=matrix"),
        open_with(b"bo$2bo$3o!", "")
    );

    let blinker = "0 1 0\n0 1 0\n0 1 0";
    assert_eq!(cells(blinker), cells("bo$bo$bo!"));
    assert!(notes(blinker).contains("a matrix of 3x3, but it could also be a list"));
    assert_eq!(
        open_with(blinker.as_bytes(), "table=list"),
        open_with(b"$o!", "")
    );

    let block = "[[0,0],[0,1],[1,0],[1,1]]";
    assert_eq!(cells(block), cells("2o$2o!"));
    assert!(notes(block).contains("could also be a matrix of 2x4"));
    assert!(notes("[[0,1,0],[0,0,1],[1,1,1]]").contains("could also be a list"));

    assert!(!notes("x,y,z\n0,1,0\n0,0,1").contains("matrix"));
    assert_eq!(
        open_with(b"0,2\n1,0", "table=matrix rule=/2/3"),
        open_with(b".B$A!", "rule=/2/3")
    );
}

#[test]
fn a_list_is_the_same_from_any_program() {
    for text in [
        "[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]",
        "[[1,0],[2,1],[0,2],\n [1,2],[2,2]]",
        "((1, 0), (2, 1), (0, 2), (1, 2), (2, 2))",
        "# y,x\n0,1\n1,2\n2,0\n2,1\n2,2",
        "# Glider, small\n1,0\n2,1\n0,2\n1,2\n2,2",
        "| y | x |\n|---|---|\n| 0 | 1 |\n| 1 | 2 |\n| 2 | 0 |\n| 2 | 1 |\n| 2 | 2 |",
        ",0,1\n0,1,0\n1,2,1\n2,0,2\n3,1,2\n4,2,2",
        "   x  y\n0  1  0\n1  2  1\n2  0  2\n3  1  2\n4  2  2",
        "{\"size\": [9, 9], \"cells\": [[1,0],[2,1],[0,2],[1,2],[2,2]]}",
        "x,y,alive\n0,0,False\n1,0,True\n2,1,1\n0,2,1\n1,2,1\n2,2,1\n5,5,0",
    ] {
        assert_eq!(cells(text), live_cells(GLIDER), "{text}");
    }
}

#[test]
fn a_column_that_is_empty_throughout_is_absent() {
    let row = live_cells([[0, 0, 0], [1, 0, 0]]);
    assert_eq!(cells("x,y,z,state\n0,0,0,\n1,0,0,"), row);
    assert_eq!(cells("state,z,x,y\n,,0,0\n,,1,0"), row);
}

#[test]
fn headers_of_places_are_read_and_other_tables_are_refused() {
    for header in ["row,col", "pos_x,pos_y", "V1,V2", "Glider"] {
        assert_eq!(cells(format!("{header}\n5,7")), live_cells([[5, 7, 0]]));
    }
    assert!(notes("year sales\n2020 5").contains("taken for a title"));
    for (text, says) in [
        (
            "year,sales\n2020,5\n2021,7",
            "line 1: a table with the header \"year,sales\"",
        ),
        (
            "Report\n\nYear;Total sales\n2020;5",
            "line 3: a table with the header",
        ),
        (
            "x,y,z,state\n0,0,0,\n1,0,0,2",
            "line 3: state is given here",
        ),
        ("x,y,z,state\n0,0,0,2\n1,0,0,", "line 3: state is missing"),
        ("0,1,0,0,0\n0,0,1,0", "line 2: its width is 4, and not 5"),
        ("0,1,0,0,0\n0,0,7,0,0", "line 2: 7 is not 0 or 1"),
        (
            "[[0 1 ... 0]\n [0 1 ... 0]\n [1 1 1 1]]",
            "line 1: \"...\" is not a cell",
        ),
        (
            "#DIV/0!,1,0,0,0,0\n0,0,1,0,0,0",
            "line 1: \"#DIV/0!\" is not a cell",
        ),
        ("[[[[0,1],[1,0]]],[[[1,1],[0,0]]]]", "more than three deep"),
        ("# year,sales\n2020,5", "line 1: a table with the header"),
        (
            "| year | sales |\n|---|---|\n| 2020 | 5 |",
            "line 1: a table with the header",
        ),
        (
            "[{\"x\":1,\"y\":2},{\"x\":2,\"y\":2}]",
            "does not begin any format",
        ),
        (
            "{\"x\": [1,2,3], \"y\": [2,2,2]}",
            "does not begin any format",
        ),
        ("x,o,x\no,x,o", "\"o\" is not a cell of a matrix"),
    ] {
        assert!(refusal(text).contains(says), "{text:?}: {}", refusal(text));
    }
}

#[test]
fn a_list_of_voxels_may_have_colours() {
    for text in [
        "# X Y Z RRGGBB\n1 2 3 e0a030\n4 5 6 000000",
        "1 2 3 000000\n4 5 6 00e000",
        "1,2,3,#E0A030FF\n4,5,6,#11223344",
        "1,2,3,0\n4,5,6,ff0000",
        "1 2 3 224 160 48\n4 5 6 0 0 0",
        "1;2;3;0,5;0,5;1;1\n4;5;6;0;0;0;1",
        "x y z r g b\n1 2 3 1 0 0\n4 5 6 0 0 0",
        "colour,z,y,x\nred,3,2,1\n\"dark,\nblue\",6,5,4",
    ] {
        assert_eq!(cells(text), live_cells([[1, 2, 3], [4, 5, 6]]), "{text}");
    }
    assert!(notes("1 2 3 224 160 48").contains("could also be a matrix"));
}

#[test]
fn a_rule_line_counts_over_a_list_or_a_matrix() {
    for (text, rule) in [
        ("Rule: 5766\n1 0 0\n2 1 1", "5-7/6/2/M"),
        ("rule: 5 7 6 6\nsize: 12\ncells:\n1 0 0\n2 1 1", "5-7/6/2/M"),
        ("# rule = (4,5,5,5)\nx,y\n5,7", "4-5/5/2/M"),
        ("Rule,B6/S567,\nx,y,z\n5,7,1", "5-7/6/2/M"),
        ("Rule: HighLife\n5,7", "B36/S23"),
        ("Rule: 23/36\n0,1,0,0,0\n0,0,1,0,0", "B36/S23"),
        ("Rule: a cell with 3 neighbours is born\n.##\n##.", "B3/S23"),
    ] {
        assert_eq!(
            open_with(text.as_bytes(), "").rule.to_string(),
            rule,
            "{text}"
        );
    }
    assert!(refusal("Rule: B4/S14\n1 2 3").starts_with("line 1: in the rule \"B4/S14\""));
}
