//! The errors of `.rule` files.

use crate::Table;

#[test]
fn a_faulty_table_is_refused_with_its_line() {
    let table = "@RULE T\n@TABLE\nn_states:3\nneighborhood:vonNeumann\n";
    let tree = "@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n1 0 1\n";
    let all: Vec<_> = (0..256).map(|state| state.to_string()).collect();
    let variables = ["a", "b", "c", "d"].map(|name| format!("var {name}={{{}}}\n", all.join(",")));
    let vast = format!(
        "@RULE T\n@TABLE\nn_states:256\nneighborhood:Moore\n{}1,a,a,b,b,c,c,d,d,0",
        variables.concat()
    );
    for (text, says) in [
        ("@RULE T\n@COLORS\n1 2 3 4".to_owned(), "no @TABLE or @TREE"),
        ("@RULE\n@TABLE".to_owned(), "a short name"),
        (
            "@RULE T\n@TABLE\nn_states:257".to_owned(),
            "line 3: \"257\" is not a number of states",
        ),
        (
            format!("{table}0,1,2,3,0,1"),
            "line 5: \"3\" is not a variable or a state: use 0 to 2",
        ),
        (
            format!("{table}0,1,2"),
            "line 5: a transition needs 6 entries",
        ),
        (
            format!("{table}var a={{0,1}}\n0,1,2,0,0,a"),
            "line 6: the result \"a\" is not among",
        ),
        (
            format!("{table}symmetries:rotate8\n0,1,2,0,0,1"),
            "line 5: \"rotate8\" is not a symmetry",
        ),
        (
            format!("{table}0,1,2,0,0,1\nn_states:2"),
            "line 5: \"2\" is not a variable or a state: use 0 to 1",
        ),
        (
            format!("{table}0,1,2,0,0,1\nneighborhood:Moore"),
            "line 5: the neighborhood changes after this transition",
        ),
        (
            format!("{tree}2 0 1"),
            "line 7: a node may lead only to earlier nodes",
        ),
        (format!("{tree}2 0 0"), "the tree is incomplete"),
        (vast, "which is too many"),
    ] {
        let error = Table::read(&text).unwrap_err().to_string();
        assert!(error.contains(says), "{error}");
    }
}
