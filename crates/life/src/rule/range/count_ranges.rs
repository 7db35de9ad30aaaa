//! A set of neighbour counts stored as ranges, since counts may run into the millions.

use std::fmt;
use std::ops::RangeInclusive;

use integer_encoding::VarInt;

use super::interner::Interner;

/// Enough for 15 ranges that are less than 128 long and apart, and keeps a `CountRanges` to 32 bytes.
const INLINE_BYTES: usize = 30;

/// Sorted ranges of counts, no two of which overlap or touch.
///
/// The ends of the ranges are stored as varints, each the distance from the end before. Nearly every set then fits
/// inline, so a search can try any number of rules without leaving memory behind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct CountRanges(Storage);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Storage {
    Inline {
        length: u8,
        bytes: [u8; INLINE_BYTES],
    },
    /// A set that is too long to be inline. Its bytes are never freed.
    Interned(&'static [u8]),
}

impl CountRanges {
    /// The ranges, in ascending order.
    pub fn iter(&self) -> impl Iterator<Item = RangeInclusive<i32>> + Clone {
        let mut bytes = match &self.0 {
            Storage::Inline { length, bytes } => &bytes[..usize::from(*length)],
            Storage::Interned(bytes) => bytes,
        };
        let mut count = 0_i32;
        let mut next_end = move || {
            let (distance, length) = u32::decode_var(bytes)?;
            bytes = &bytes[length..];
            count = count.wrapping_add_unsigned(distance);
            Some(count)
        };
        std::iter::from_fn(move || Some(next_end()?..=next_end()?))
    }

    /// The set's range, if it has exactly one.
    pub(super) fn single(&self) -> Option<RangeInclusive<i32>> {
        let mut ranges = self.iter();
        ranges.next().filter(|_| ranges.next().is_none())
    }

    pub(super) fn contains(&self, count: i32) -> bool {
        self.iter().any(|range| range.contains(&count))
    }

    /// Moves both ends of every range. `change` may reverse their order.
    pub(super) fn mapped(&self, change: impl Fn(i32) -> i32) -> Self {
        let mapped = self.iter().map(|range| {
            let [a, b] = [*range.start(), *range.end()].map(&change);
            a.min(b)..=a.max(b)
        });
        mapped.collect()
    }

    pub(super) fn within(&self, limits: &RangeInclusive<i32>) -> Self {
        let clip = |range: RangeInclusive<i32>| {
            *range.start().max(limits.start())..=*range.end().min(limits.end())
        };
        self.iter().map(clip).collect()
    }

    pub(super) fn complement(&self, limits: &RangeInclusive<i32>) -> Self {
        let starts = self.iter().map(|range| range.end() + 1);
        let ends = self.iter().map(|range| range.start() - 1);
        let gaps = std::iter::once(*limits.start())
            .chain(starts)
            .zip(ends.chain([*limits.end()]));
        gaps.map(|(start, end)| start..=end).collect()
    }

    /// Each range as text, with `dash` between its ends.
    pub fn items(&self, dash: &str) -> Vec<String> {
        let item = |range: RangeInclusive<i32>| match range.into_inner() {
            (start, end) if start == end => start.to_string(),
            (start, end) => format!("{start}{dash}{end}"),
        };
        self.iter().map(item).collect()
    }

    fn encode(ranges: &[RangeInclusive<i32>]) -> Self {
        static LONG_SETS: Interner<[u8]> = Interner::new();
        let mut encoded = Vec::new();
        let mut previous = 0;
        for &count in ranges.iter().flat_map(|it| [it.start(), it.end()]) {
            // The first count is negative in some rules with negative weights, and then wraps.
            let distance = count.wrapping_sub(previous).cast_unsigned();
            encoded.extend(distance.encode_var_vec());
            previous = count;
        }
        if encoded.len() > INLINE_BYTES {
            return Self(Storage::Interned(LONG_SETS.intern(encoded.into())));
        }
        let mut bytes = [0; INLINE_BYTES];
        bytes[..encoded.len()].copy_from_slice(&encoded);
        let length = encoded.len() as u8;
        Self(Storage::Inline { length, bytes })
    }
}

impl Default for CountRanges {
    fn default() -> Self {
        Self::encode(&[])
    }
}

impl FromIterator<RangeInclusive<i32>> for CountRanges {
    fn from_iter<Ranges: IntoIterator<Item = RangeInclusive<i32>>>(ranges: Ranges) -> Self {
        let mut sorted: Vec<_> = ranges.into_iter().filter(|it| !it.is_empty()).collect();
        sorted.sort_unstable_by_key(|range| *range.start());
        sorted.dedup_by(|next, kept| {
            let touches = *next.start() <= kept.end() + 1;
            if touches {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            touches
        });
        Self::encode(&sorted)
    }
}

impl From<RangeInclusive<i32>> for CountRanges {
    fn from(range: RangeInclusive<i32>) -> Self {
        Self::from_iter([range])
    }
}

impl fmt::Display for CountRanges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.items("-").join(","))
    }
}

impl fmt::Debug for CountRanges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
