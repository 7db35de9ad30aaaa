//! Two x86 instructions that have no portable form. On other CPUs these functions return `None` or do nothing.

pub use instructions::{prefetch, ternary};

/// Prefetches a value into the cache, for code that has no SIMD token to give [`prefetch`].
#[inline(always)]
pub fn prefetch_value<T>(value: &T) {
    prefetch_address(value);
}

/// Prefetches an address into the cache. Any address is safe, since nothing is read.
#[inline(always)]
pub fn prefetch_address<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        prefetch(sse2, address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

#[cfg(target_arch = "x86_64")]
mod instructions {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch, _mm512_ternarylogic_epi64};

    use fearless_simd::prelude::*;
    use fearless_simd::{kernel, u64x8};

    kernel!(
        #[inline(always)]
        fn ternary_512<const TABLE: i32>(
            avx512: Avx512,
            a: &[u64],
            b: &[u64],
            c: &[u64],
        ) -> [u64; 8] {
            let a = u64x8::from_slice(avx512, a);
            let b = u64x8::from_slice(avx512, b);
            let c = u64x8::from_slice(avx512, c);
            *u64x8::simd_from(
                avx512,
                _mm512_ternarylogic_epi64::<TABLE>(a.into(), b.into(), c.into()),
            )
        }
    );

    kernel!(
        #[inline(always)]
        fn prefetch_line(_sse2: Sse2, word: *const u64) {
            _mm_prefetch::<_MM_HINT_T0>(word.cast());
        }
    );

    /// Computes any function of three bits in one instruction, as bit `4a + 2b + c` of `TABLE`. Returns `None` without
    /// AVX-512. The compiler's own choice takes twice as many instructions for an adder.
    #[inline(always)]
    pub fn ternary<S: Simd, const TABLE: i32>(
        a: S::u64s,
        b: S::u64s,
        c: S::u64s,
    ) -> Option<S::u64s> {
        let simd = a.token();
        let avx512 = simd.level().as_avx512()?;
        Some(S::u64s::from_slice(
            simd,
            &ternary_512::<TABLE>(avx512, a.as_slice(), b.as_slice(), c.as_slice()),
        ))
    }

    /// Starts to bring a word into the cache. Any address is safe, since nothing is read.
    #[inline(always)]
    pub fn prefetch<S: Simd>(simd: S, word: *const u64) {
        if let Some(sse2) = simd.level().as_sse2() {
            prefetch_line(sse2, word);
        }
    }
}

#[cfg(not(target_arch = "x86_64"))]
mod instructions {
    use fearless_simd::Simd;

    #[inline(always)]
    pub fn ternary<S: Simd, const TABLE: i32>(
        _: S::u64s,
        _: S::u64s,
        _: S::u64s,
    ) -> Option<S::u64s> {
        None
    }

    #[inline(always)]
    pub fn prefetch<S: Simd>(_: S, _: *const u64) {}
}
