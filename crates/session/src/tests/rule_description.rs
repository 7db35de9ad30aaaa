use life::Rule;

use crate::editor::describe_rule;

#[test]
fn a_rule_reads_back_in_words() {
    assert_eq!(
        describe_rule(&"2,6-9,11-12/1/3".parse::<Rule>().unwrap()),
        "A live cell stays alive with 2, 6 to 9, 11 or 12 live neighbours. \
         An empty cell is born with 1 live neighbour. A cell that dies fades for 1 generation."
    );
}
