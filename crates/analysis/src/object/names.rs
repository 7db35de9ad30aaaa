//! The everyday names of the commonest objects in Conway's Life.

use life::Rule;

/// Each row is a code, its singular name and its plural name.
pub const NAMES: [[&str; 3]; 21] = [
    ["xs4_33", "block", "blocks"],
    ["xs4_252", "tub", "tubs"],
    ["xs5_253", "boat", "boats"],
    ["xs6_696", "beehive", "beehives"],
    ["xs6_356", "ship", "ships"],
    ["xs6_25a4", "barge", "barges"],
    ["xs7_2596", "loaf", "loaves"],
    ["xs7_25ac", "long boat", "long boats"],
    ["xs7_178c", "eater", "eaters"],
    ["xs8_6996", "pond", "ponds"],
    ["xs8_69ic", "mango", "mangoes"],
    ["xs12_g8o653z11", "ship-tie", "ship-ties"],
    ["xp2_7", "blinker", "blinkers"],
    ["xp2_7e", "toad", "toads"],
    ["xp2_318c", "beacon", "beacons"],
    [PULSAR, "pulsar", "pulsars"],
    ["xp15_4r4z4r4", "pentadecathlon", "pentadecathlons"],
    ["xq4_153", "glider", "gliders"],
    [
        "xq4_6frc",
        "lightweight spaceship",
        "lightweight spaceships",
    ],
    [
        "xq4_27dee6",
        "middleweight spaceship",
        "middleweight spaceships",
    ],
    [
        "xq4_27deee6",
        "heavyweight spaceship",
        "heavyweight spaceships",
    ],
];

const PULSAR: &str = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";

/// The everyday name of the object with this code, in the plural unless `count` is 1.
pub fn name_of(rule: &Rule, code: &str, count: u64) -> Option<&'static str> {
    let [_, one, many] = NAMES.iter().find(|[cached, ..]| *cached == code)?;
    (*rule == Rule::LIFE).then_some(if count == 1 { one } else { many })
}
