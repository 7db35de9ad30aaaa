//! A set of neighbour counts stored as ranges, since counts may run into the millions.

use std::fmt;
use std::ops::RangeInclusive;

/// Sorted ranges of counts, no two of which overlap or touch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CountRanges(Vec<RangeInclusive<i32>>);

impl CountRanges {
    pub fn as_slice(&self) -> &[RangeInclusive<i32>] {
        &self.0
    }

    pub fn contains(&self, count: i32) -> bool {
        self.0.iter().any(|span| span.contains(&count))
    }

    /// Moves both ends of every span. `change` may reverse their order.
    pub fn mapped(&self, change: impl Fn(i32) -> i32) -> Self {
        let mapped = self.0.iter().map(|span| {
            let [a, b] = [*span.start(), *span.end()].map(&change);
            a.min(b)..=a.max(b)
        });
        mapped.collect()
    }

    pub fn within(&self, limits: &RangeInclusive<i32>) -> Self {
        let cut = |span: &RangeInclusive<i32>| {
            *span.start().max(limits.start())..=*span.end().min(limits.end())
        };
        self.0.iter().map(cut).collect()
    }

    pub fn complement(&self, limits: &RangeInclusive<i32>) -> Self {
        let starts = self.0.iter().map(|span| span.end() + 1);
        let ends = self.0.iter().map(|span| span.start() - 1);
        let gaps = std::iter::once(*limits.start())
            .chain(starts)
            .zip(ends.chain([*limits.end()]));
        gaps.map(|(start, end)| start..=end).collect()
    }

    pub fn items(&self, dash: &str) -> Vec<String> {
        let item = |span: &RangeInclusive<i32>| match (span.start(), span.end()) {
            (start, end) if start == end => start.to_string(),
            (start, end) => format!("{start}{dash}{end}"),
        };
        self.0.iter().map(item).collect()
    }
}

impl FromIterator<RangeInclusive<i32>> for CountRanges {
    fn from_iter<Any: IntoIterator<Item = RangeInclusive<i32>>>(spans: Any) -> Self {
        let mut sorted: Vec<_> = spans.into_iter().filter(|span| !span.is_empty()).collect();
        sorted.sort_unstable_by_key(|span| *span.start());
        sorted.dedup_by(|next, kept| {
            let touches = *next.start() <= kept.end() + 1;
            if touches {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            touches
        });
        Self(sorted)
    }
}

impl From<RangeInclusive<i32>> for CountRanges {
    fn from(span: RangeInclusive<i32>) -> Self {
        Self::from_iter([span])
    }
}

impl fmt::Display for CountRanges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.items("-").join(","))
    }
}
