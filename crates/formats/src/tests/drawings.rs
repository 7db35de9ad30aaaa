//! Tests of patterns that are drawn in text.

use super::*;

#[test]
fn a_glider_is_the_same_in_any_marks() {
    for text in [
        " O\n  O\nOOO",
        "     *\n      *\n    ***",
        ">  x\n>   x\n> xxx",
        "[code] o\n  o\nooo[/code]",
        "  O\n    O\nO O O",
        " #\n  #\n###",
        ". # .\n. . #\n# # #",
        "_X_\n__X\nXXX",
        "-+-\n--+\n+++",
        "oxo\noox\nxxx",
        "bob\nbbo\nooo",
        "010\n001\n111",
        ".1.\n..1\n111",
        "·é·\n··é\nééé",
        "⬜⬛⬜\n⬜⬜⬛\n⬛⬛⬛",
        "⬜\u{fe0f} ⬛\u{fe0f} ⬜\u{fe0f}\n⬜\u{fe0f} ⬜\u{fe0f} ⬛\u{fe0f}\n⬛\u{fe0f} ⬛\u{fe0f} ⬛\u{fe0f}",
        "⬛🟩⬛\n⬛⬛🟩\n🟩🟩🟩",
        "□■□\n□□■\n■■■",
        "🌊🐟🌊🌊\n🌊🌊🐟🌊\n🐟🐟🐟🌊",
        "#C drawn with hashes\n#N\n.#.\n..#\n###",
        "#\n####\n.O.\n..O\nOOO",
        "Here is my glider:\n\n.#.\n..#\n###\n\nWhat do you think?",
        ".O.\n    ..*\n    XOo",
        ".O\n2.O\n3O",
        "Glider\n------\n\n #\n  #\n###",
        "Glider\n======\n.O.\n..O\nOOO\n-- \nBob Smith",
        " *\n  *\n***\n---",
        "Generation 1:\n3 3\n.#.\n..#\n###",
        "3 3 10\n.#.\n..#\n###\n4",
        "1\n3 3\n10\n.#.\n..#\n###",
        "10\n0100000000\n0010000000\n1110000000",
        "3x3\n010\n001\n111",
        "10 10\n #\n  #\n###",
        "#C with blanks\n #\n  #\n###",
        "F T F\nF F T\nT T T",
        ".O…\n..O..\nOOO..",
        "  ██\n    ██\n██████",
        "░░██░░\n░░░░██\n██████",
    ] {
        assert_eq!(cells(text), live_cells(GLIDER), "{text}");
    }
}

#[test]
fn what_is_around_the_rows_is_no_part_of_them() {
    for text in [
        "|.#.|\n|..#|\n|###|",
        "| # |\n|  #|\n|###|",
        "My glider:\n+---+\n| * |\n|  *|\n|***|\n+---+",
        "┌───────┐\n│ . O . │\n│ . . O │\n│ O O O │\n└───────┘",
        "[ ][X][ ]\n[ ][ ][X]\n[X][X][X]",
        "glider = [\n    \".#.\",\n    \"..#\",\n    \"###\",\n]",
        "['.O.', '..O', 'OOO']",
        "0: .#.\n1: ..#\n2: ###",
        "  012\n0 .#.\n1 ..#\n2 ###",
    ] {
        assert_eq!(cells(text), live_cells(GLIDER), "{text}");
    }
    assert_eq!(cells("|oo|\n|  |\n|oo|"), cells("2o2$2o!"));
    let framed = open_with(b"Rule: HighLife\n|oo|\n|oo|", "");
    assert_eq!(framed.rule.to_string(), "B36/S23");
}

#[test]
fn blocks_in_pairs_are_two_cells_if_their_rows_are_in_pairs_too() {
    assert_eq!(cells("██\n██"), cells("2o$2o!"));
    assert_eq!(
        cells("░░░░░░\n░░██░░\n░░██░░\n░░░░░░"),
        cells("$2b2o$2b2o!")
    );
    assert!(notes("██████").contains("each pair is read as one cell"));
}

#[test]
fn rows_that_begin_with_a_hash_are_cells() {
    assert_eq!(cells("##..\n##..\n..##\n..##"), cells("2o$2o$2b2o$2b2o!"));
    assert_eq!(cells("##\n#."), cells("2o$o!"));
    assert_eq!(cells("###"), cells("3o!"));
    assert_eq!(cells("##\n##\n  ##\n  ##"), cells("2o$2o$2b2o$2b2o!"));
}

#[test]
fn a_guess_is_told_and_a_sure_reading_is_not() {
    let dark_chat = "⬛⬛⬛⬛\n⬛⬜⬜⬛\n⬛⬜⬜⬛\n⬛⬛⬛⬛";
    assert_eq!(cells(dark_chat), cells("$b2o$b2o!"));
    assert!(notes(dark_chat).contains("'⬜' is read as alive, and '⬛' as empty"));
    assert!(notes("O O\nO O").contains("spaces between the cells"));
    assert!(notes(".O.\n\n..O\n\nOOO").contains("Every second line is blank"));
    assert_eq!(
        open_with(b"Rule: HighLife\nOOO", "").rule.to_string(),
        "B36/S23"
    );
    assert!(notes("  🟩\n    🟩\n🟩🟩🟩").contains("Each blank is read as one cell"));
    assert!(notes("010\n001\n111\n10").contains("differ in length"));
    assert!(!notes(".#\n##").contains("read as"));
}

#[test]
fn what_is_no_drawing_is_refused_with_its_cause() {
    for (text, says) in [
        ("hi", "does not begin any format"),
        ("{}", "does not begin any format"),
        ("# my script\n#\nimport os", "does not begin any format"),
        (
            "########\n# Notes #\n########\nbuy milk",
            "does not begin any format",
        ),
        ("#\n# Only a banner\n#", "only comments"),
        (
            "int main() {\n  if (1) {\n  }\n}",
            "does not begin any format",
        ),
        (
            "Chapter one.\n\n* * *\n\nChapter two.",
            "does not begin any format",
        ),
        ("Hello\n...\n...\nanyone?", "does not begin any format"),
        (
            ".O.\n..O\nOOO thanks",
            "line 3: it has cells, and is not written as",
        ),
        (
            "try this: . O .\n. . O\nO O O",
            "line 1: it has cells, and is not written as",
        ),
        ("!Name\n.O\n..Oqz", "line 3: 'q' is not a cell"),
        ("tH......\n       .\n   .....", "only two marks"),
        ("3 3\nbo$2bo$3o!", "line 2"),
        ("0120\n0110\n1001", "line 1: '2' is not a cell"),
        ("0110\n1001\n1120", "line 3: '2' is not a cell"),
        (" ▀▄\n▀▀▀", "half blocks"),
        (
            "|.#.|\n|..#|\n|###",
            "line 3: it has cells, and is not written as",
        ),
        ("+---+\n|.#.|\n|..#|\n|#*#|", "line 4: '*' is not a cell"),
        ("57\n75", "does not begin any format"),
        (
            "Dear diary\n-----\nnothing today",
            "does not begin any format",
        ),
        (".#.\n..#\n#?#", "line 3: '?' is not a cell"),
        (".#.\n.?#\n###", "line 2: '?' is not a cell"),
        (".#.\n.. #\n###", "line 2: it has blanks between only some"),
        (".O.\nand then\n.O.", "line 2: it is between the rows"),
        ("!\n3.O\n2.?", "line 3: '?' does not belong"),
        ("!\n3.O\n2.O12", "line 3: it ends in a count"),
    ] {
        assert!(refusal(text).contains(says), "{text:?}: {}", refusal(text));
    }
}
