//! Random numbers that differ from one run to the next.

use rand::TryRng;

pub(super) fn random_number() -> u64 {
    let clock = |_| {
        web_time::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_micros() as u64
    };
    rand::rngs::SysRng.try_next_u64().unwrap_or_else(clock)
}

/// A random seed that is short enough to read out and type.
pub fn fresh_seed() -> u64 {
    random_number() % 1_000_000
}
