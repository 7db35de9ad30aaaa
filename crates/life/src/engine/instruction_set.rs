//! The vector instructions that the kernel runs on.

use fearless_simd::Level;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
use fearless_simd::Simd;

/// A level of SIMD instructions that this processor has. Every level gives the same cells.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet {
    name: &'static str,
    level: Level,
}

impl InstructionSet {
    /// Every level that this processor has, the fastest first.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            ("AVX-512", best.as_avx512().map(Simd::level)),
            ("AVX2", best.as_avx2().map(Simd::level)),
            ("SSE4.2", best.as_sse4_2().map(Simd::level)),
            ("SSE2", best.as_sse2().map(Simd::level)),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [(
            if cfg!(target_arch = "aarch64") {
                "NEON"
            } else {
                "SIMD128"
            },
            Some(best),
        )];
        let vectors = levels.into_iter().filter(|_| !best.is_fallback());
        let scalar = ("scalar", Some(best).filter(|level| level.is_fallback()));
        vectors
            .chain([scalar])
            .filter_map(|(name, level)| {
                Some(Self {
                    name,
                    level: level?,
                })
            })
            .collect()
    }

    pub fn best() -> Self {
        Self::available()[0]
    }

    /// The level's usual name, such as `AVX2`.
    pub fn name(self) -> &'static str {
        self.name
    }

    pub fn level(self) -> Level {
        self.level
    }
}
