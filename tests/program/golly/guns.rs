//! Identifies every pattern in Golly's `Life/Guns`, and some puffers. Periods are from the files' names and comments.

use std::collections::HashSet;
use std::fs;

use rayon::prelude::*;
use serde_json::Value;

use super::patterns;
use crate::support::Folder;

#[derive(Clone, Copy)]
enum Expected {
    /// A gun, with its period and the period of its ships.
    Gun(u64, u64),
    /// A gun whose true period is a multiple of the named one, since some of its parts repeat more slowly.
    GunOfMultiple(u64),
    /// A gun whose ships are eaten, which is an oscillator at once or when the first ship arrives.
    Eaten(u64),
    /// A gun whose ships are eaten, and whose file gives only a divisor of its period.
    EatenOfMultiple(u64),
    /// A gun that fires a different ship each time, and so has no period.
    Unknown,
}

const GUNS: [(&str, Expected); 13] = [
    ("2c5-spaceship-gun-p416.rle", Expected::Gun(416, 5)),
    ("2c5-spaceship-gun-p690.rle", Expected::Eaten(690)),
    ("7-in-a-row-Cordership-V-gun.rle", Expected::Eaten(726)),
    // Spare gliders make a boat in one period and remove it in the next.
    ("Cordership-gun-p784.rle", Expected::GunOfMultiple(784)),
    ("golly-ticker.rle", Expected::EatenOfMultiple(8)),
    ("gun-p165mwss.rle", Expected::Gun(165, 4)),
    ("infinite-Corderships-gun.rle.gz", Expected::Unknown),
    ("loafer-gun-p210.rle", Expected::Eaten(210)),
    ("p59-gun-with-Snark-reflectors.rle", Expected::Gun(59, 4)),
    ("p690-PT-Cordership-gun.rle", Expected::Eaten(690)),
    ("period-52-glider-gun.rle", Expected::Gun(52, 4)),
    ("pseudo-p34-gun.rle", Expected::Eaten(102)),
    // The debris that the vacuum cleaner has pulled in stays in front of it, and goes through a longer cycle.
    ("vacuum-cleaner.rle", Expected::GunOfMultiple(46)),
];

fn identify(file: &str) -> Value {
    Folder::new().json(&format!("identify {}/Life/{file}", patterns::folder()))
}

/// Returns the period of the oscillator that the pattern is or becomes.
fn final_period(report: &Value) -> Option<u64> {
    match report["kind"].as_str()? {
        "oscillator" => report["period"].as_u64(),
        "settles" => {
            let contents = report["contents"].as_array()?.iter();
            let oscillators = contents.filter(|item| item["kind"] == "oscillator");
            oscillators.filter_map(|item| item["period"].as_u64()).max()
        }
        _ => None,
    }
}

fn check(file: &str, expected: Expected) {
    let report = identify(&format!("Guns/{file}"));
    match expected {
        Expected::Gun(period, ship_period) => {
            assert_eq!(report["kind"], "gun", "{file}");
            assert_eq!(report["period"], period, "{file}");
            assert_eq!(report["emits"].as_array().unwrap().len(), 1, "{file}");
            assert_eq!(report["emits"][0]["period"], ship_period, "{file}");
            assert_eq!(report["emits"][0]["count"], 1, "{file}");
        }
        Expected::GunOfMultiple(period) => {
            assert_eq!(report["kind"], "gun", "{file}");
            let whole = report["period"].as_u64().unwrap();
            assert!([2 * period, 3 * period].contains(&whole), "{file}: {whole}");
            assert_no_repeat(file, period);
        }
        Expected::Eaten(period) => assert_eq!(final_period(&report), Some(period), "{file}"),
        Expected::EatenOfMultiple(period) => {
            assert_eq!(final_period(&report).unwrap() % period, 0, "{file}");
        }
        Expected::Unknown => assert_eq!(report["kind"], "unknown", "{file}"),
    }
}

/// Checks that `period` is not the gun's true period, after which every one of its cells would be alive again.
fn assert_no_repeat(file: &str, period: u64) {
    let path = format!("{}/Life/Guns/{file}", patterns::folder());
    let cells = |generation: u64| Folder::new().cells(&format!("{path} -n {generation}"));
    let later: HashSet<_> = cells(20_000 + period).into_iter().collect();
    assert!(
        cells(20_000).iter().any(|cell| !later.contains(cell)),
        "{file}"
    );
}

#[test]
#[ignore = "needs Golly"]
fn every_gun_has_the_period_of_its_mechanism() {
    let folder = fs::read_dir(format!("{}/Life/Guns", patterns::folder())).unwrap();
    for entry in folder {
        let name = entry.unwrap().file_name();
        assert!(GUNS.iter().any(|(file, _)| name == *file), "{name:?}");
    }
    GUNS.par_iter()
        .for_each(|&(file, expected)| check(file, expected));
}

#[test]
#[ignore = "needs Golly"]
fn puffers_and_rakes_have_their_periods_and_speeds() {
    for (file, period, cells_a_period) in [
        ("Puffers/puffer-2c5.rle", 10_150, 10_150 * 2 / 5),
        ("Rakes/2c5-engineless-rake-p185.rle", 185, 185 * 2 / 5),
        ("Rakes/c2-Cordership-rake.rle", 240, 240 / 2),
        ("Rakes/c3-forward-rake-p159.rle", 159, 159 / 3),
        ("Rakes/spider-rake.rle", 360, 360 / 5),
    ] {
        let report = identify(file);
        assert_eq!(report["kind"], "puffer", "{file}");
        assert_eq!(report["period"], period, "{file}");
        let shift = report["shift"].as_array().unwrap().iter();
        let distance: i64 = shift.map(|cells| cells.as_i64().unwrap().abs()).sum();
        assert_eq!(distance, cells_a_period, "{file}");
    }
}
