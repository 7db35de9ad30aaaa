//! Parses a range rule in the Larger than Life, HROT, Kellie Evans and Catagolue notations.

use std::ops::RangeInclusive;

use strum::VariantArray;

use super::custom::Custom;
use super::{CountRanges, RangeRule, Stencil, Weights};
use crate::Dimensions;
use crate::rule::RuleError;
use crate::rule::scanner::Scanner;

const EXAMPLE: &str = "R5,C0,M1,S34..58,B34..45,NM";
const CATAGOLUE_EXAMPLE: &str = "r5b34t45s34t58";

/// A limit for counts while the neighbourhood is unknown: far above any count, and far below an overflow.
const ANY_COUNT: i32 = 1 << 30;

impl RangeRule {
    pub(crate) fn matches_notation(text: &str) -> bool {
        let mut scanner = Scanner::new(text);
        let has_label = scanner.eat_label("R");
        let numbers = scanner.take_while(|next| next.is_ascii_digit() || next == ',');
        // Four numbers are Bays's notation for a totalistic rule.
        let commas = numbers.matches(',').count();
        let is_only_numbers = scanner.peek().is_none();
        let is_evans = commas >= 4 && is_only_numbers;
        let is_labelled = has_label && commas > 0 && !(commas == 3 && is_only_numbers);
        is_evans || is_labelled || is_catagolue(text)
    }

    pub fn parse(text: &str, dimensions: Dimensions) -> Result<Self, RuleError> {
        // Parse twice, because the neighbourhood comes last and sets the limits of the numbers before it.
        let lax = read(text, dimensions, Stencil::Moore, ANY_COUNT)?;
        let stencil = lax.stencil().unwrap_or(Stencil::Moore);
        let most = lax.max_count();
        let rule = read(text, dimensions, stencil, most)?;
        // With M1, Golly accepts a birth count one above the maximum. `with_birth` drops it.
        Ok(rule.with_birth(rule.birth))
    }
}

/// Whether the text starts as `r5b34t45s34t58` or `g4r2b7t8s7t10` does.
fn is_catagolue(text: &str) -> bool {
    let mut scanner = Scanner::new(text);
    let mut eat_field = |label| {
        scanner.eat_label(label) && !scanner.take_while(|next| next.is_ascii_digit()).is_empty()
    };
    eat_field("G");
    eat_field("R") && scanner.eat("B") && scanner.rest().any(|next| next == 'S')
}

fn read(
    text: &str,
    dimensions: Dimensions,
    stencil: Stencil,
    most: i32,
) -> Result<RangeRule, RuleError> {
    let mut scanner = Scanner::new(text);
    let states = match scanner.eat("G") {
        true => scanner.number("a number of states", 2..=256)? as u16,
        false => 2,
    };
    let is_labelled = scanner.eat("R");
    let max_range = RangeRule::max_range(dimensions, stencil);
    let range = scanner.number("a range", 1..=max_range.into())? as u16;
    let mut rule = RangeRule::lifeless(dimensions, range, Stencil::Moore).with_states(states);
    if is_labelled && scanner.eat("B") {
        read_catagolue(&mut scanner, &mut rule, most)?;
    } else if is_labelled {
        read_labelled(&mut scanner, &mut rule, most)?;
    } else {
        rule.middle = Some(true);
        for counts in [&mut rule.birth, &mut rule.survive] {
            scanner.expect(",", "5,34,45,34,58")?;
            *counts = span(&mut scanner, &[","], most + 1)?.into();
        }
    }
    scanner.expect_end(EXAMPLE)?;
    let middle = rule.middle_count();
    let survive = rule.survive.mapped(|count| count - middle);
    rule.survive = survive.within(&(0..=most));
    Ok(rule)
}

fn read_labelled(scanner: &mut Scanner, rule: &mut RangeRule, most: i32) -> Result<(), RuleError> {
    scanner.expect(",C", EXAMPLE)?;
    rule.states = scanner.number("a number of states", 0..=256)?.max(2) as u16;
    if scanner.eat(",M") {
        rule.middle = Some(scanner.number("a value for M", 0..=1)? == 1);
    }
    let most = most + i32::from(rule.middle == Some(true));
    scanner.expect(",S", EXAMPLE)?;
    rule.survive = list(scanner, most)?;
    scanner.expect(",B", EXAMPLE)?;
    rule.birth = list(scanner, most)?;
    if !scanner.eat(",N") {
        return Ok(());
    }
    rule.weights = match rule.dimensions {
        Dimensions::Three => Weights::Named(Stencil::parse_3d(scanner)?),
        Dimensions::Two => match Custom::parse(scanner, rule.range, rule.states)? {
            Some(custom) => Weights::Custom(custom),
            None => Weights::Named(Stencil::parse_2d(scanner, Stencil::VARIANTS)?),
        },
    };
    Ok(())
}

/// Reads what follows the `b` of Catagolue's notation: two ranges of counts that include the cell itself, or two sets of
/// counts in hexadecimal that do not.
fn read_catagolue(scanner: &mut Scanner, rule: &mut RangeRule, most: i32) -> Result<(), RuleError> {
    if scanner.rest().any(|next| next == 'T') {
        rule.middle = Some(true);
        rule.birth = span(scanner, &["T"], most + 1)?.into();
        scanner.expect("S", CATAGOLUE_EXAMPLE)?;
        rule.survive = span(scanner, &["T"], most + 1)?.into();
        return Ok(());
    }
    rule.birth = bits(scanner, rule.range)?;
    scanner.expect("S", CATAGOLUE_EXAMPLE)?;
    let survive = bits(scanner, rule.range)?;
    let zero = scanner.eat("Z").then_some(0..=0);
    rule.survive = survive.iter().chain(zero).collect();
    Ok(())
}

/// Reads a hexadecimal number whose lowest bit stands for the count 1.
fn bits(scanner: &mut Scanner, range: u16) -> Result<CountRanges, RuleError> {
    let start = scanner.at;
    let digits = scanner.take_while(|next| next.is_ascii_hexdigit());
    let length = usize::from(range) * usize::from(range + 1);
    if digits.len() != length {
        let problem =
            format!("is not {length} hexadecimal digits, or a range as in {CATAGOLUE_EXAMPLE}");
        return Err(scanner.quoting(start, &problem));
    }
    let nibbles = digits.chars().rev().filter_map(|digit| digit.to_digit(16));
    let are_set = nibbles.flat_map(|nibble| (0..4).map(move |bit| nibble >> bit & 1 == 1));
    let counts = (1..).zip(are_set).filter(|&(_, is_set)| is_set);
    Ok(counts.map(|(count, _)| count..=count).collect())
}

fn list(scanner: &mut Scanner, most: i32) -> Result<CountRanges, RuleError> {
    let mut spans = Vec::new();
    while scanner.is_at_digit() || scanner.eat_label(",") {
        spans.push(span(scanner, &["..", "-"], most)?);
    }
    Ok(spans.into_iter().collect())
}

fn span(
    scanner: &mut Scanner,
    dashes: &[&str],
    most: i32,
) -> Result<RangeInclusive<i32>, RuleError> {
    let start = scanner.at;
    let low = scanner.number("a neighbour count", 0..=most)?;
    if !dashes.iter().any(|dash| scanner.eat(dash)) {
        return Ok(low..=low);
    }
    let high = scanner.number("a neighbour count", 0..=most)?;
    if low > high {
        return Err(scanner.quoting(start, &format!("runs backwards: put {high} first")));
    }
    Ok(low..=high)
}
