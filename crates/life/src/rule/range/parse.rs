//! Parses a range rule in the Larger than Life, HROT and Kellie Evans notations.

use std::ops::RangeInclusive;

use strum::VariantArray;

use super::custom::Custom;
use super::{CountRanges, RangeRule, Stencil, Weights};
use crate::Dimensions;
use crate::rule::RuleError;
use crate::rule::scanner::Scanner;

const EXAMPLE: &str = "R5,C0,M1,S34..58,B34..45,NM";

/// A limit for counts while the neighbourhood is unknown: far above any count, and far below an overflow.
const ANY_COUNT: i32 = 1 << 30;

impl RangeRule {
    pub(crate) fn matches_notation(text: &str) -> bool {
        let mut scanner = Scanner::new(text);
        let has_label = scanner.eat_label("R");
        let numbers = scanner.take_while(|next| next.is_ascii_digit() || next == ',');
        let is_evans = numbers.split(',').count() >= 4 && scanner.peek().is_none();
        is_evans || (has_label && numbers.contains(','))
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

fn read(
    text: &str,
    dimensions: Dimensions,
    stencil: Stencil,
    most: i32,
) -> Result<RangeRule, RuleError> {
    let mut scanner = Scanner::new(text);
    let is_labelled = scanner.eat("R");
    let max_range = RangeRule::max_range(dimensions, stencil);
    let range = scanner.number("a range", 1..=max_range.into())? as u16;
    let mut rule = RangeRule::lifeless(dimensions, range, Stencil::Moore);
    if is_labelled {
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
