//! The instructions for [integers](super::integers).

use super::integers::{Multiplier, Pair};
use super::layout::RUN;

#[cfg(target_arch = "x86_64")]
pub(super) type Own = Wide;
#[cfg(not(target_arch = "x86_64"))]
pub(super) type Own = Narrow;

/// Those of this processor, if they are quicker than its floats.
pub(super) fn own() -> Option<Own> {
    #[cfg(target_arch = "x86_64")]
    return Wide::try_new();
    #[cfg(not(target_arch = "x86_64"))]
    cfg!(target_arch = "wasm32").then_some(Narrow)
}

/// Vectors of 128 bits. Those of WebAssembly cannot fuse a float's product with a sum, so integers gain most there.
#[cfg(any(test, not(target_arch = "x86_64")))]
#[derive(Clone, Copy, Debug)]
pub(crate) struct Narrow;

#[cfg(any(test, not(target_arch = "x86_64")))]
impl Multiplier for Narrow {
    const LANES: usize = 4;
    const FILTERS: usize = 4;
    type Sums = [i32; RUN * 4];
    type Results = [f32; RUN * 4];
    const NO_RESULTS: Self::Results = [0.0; _];

    /// A browser optimises a function only between calls, and a large one late, so each stays small and apart.
    #[inline(never)]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(never)]
    fn sums(self, planes: &[Pair], offsets: &[usize], weights: &[Pair]) -> impl AsRef<[Self::Sums]> {
        use wide::bytemuck::cast;
        use wide::{i16x8, i32x4};
        let mut sums = [[i32x4::splat(0); RUN]; Self::FILTERS];
        for (&offset, weights) in offsets.iter().zip(weights.as_chunks::<{ Self::FILTERS }>().0) {
            let values = planes[offset..][..RUN * Self::LANES].as_chunks::<{ Self::LANES }>().0;
            for i in 0..Self::FILTERS {
                let weight: i16x8 = cast(i32x4::splat(weights[i]));
                for j in 0..RUN {
                    sums[i][j] += weight.dot(cast(values[j]));
                }
            }
        }
        cast::<_, [Self::Sums; Self::FILTERS]>(sums)
    }
}

#[cfg(target_arch = "x86_64")]
pulp::simd_type!({
    /// AVX-512 that adds the products in the same instruction. Without that, floats are as quick.
    pub(crate) struct Wide {
        avx2: f!("avx2"),
        avx512f: f!("avx512f"),
        avx512bw: f!("avx512bw"),
        avx512vl: f!("avx512vl"),
        avx512vnni: f!("avx512vnni"),
    }
});

#[cfg(target_arch = "x86_64")]
impl Multiplier for Wide {
    const LANES: usize = 16;
    const FILTERS: usize = 8;
    type Sums = [i32; RUN * 16];
    type Results = [f32; RUN * 16];
    const NO_RESULTS: Self::Results = [0.0; _];

    #[inline(always)]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        self.vectorize(work)
    }

    #[inline(always)]
    fn sums(self, planes: &[Pair], offsets: &[usize], weights: &[Pair]) -> impl AsRef<[Self::Sums]> {
        let mut sums = [[self.avx512f._mm512_setzero_si512(); RUN]; Self::FILTERS];
        for (&offset, weights) in offsets.iter().zip(weights.as_chunks::<{ Self::FILTERS }>().0) {
            let values = planes[offset..][..RUN * Self::LANES].as_chunks::<{ Self::LANES }>().0;
            for i in 0..Self::FILTERS {
                let weight = self.avx512f._mm512_set1_epi32(weights[i]);
                for j in 0..RUN {
                    // The compiler makes one instruction of these two.
                    let products = self.avx512bw._mm512_madd_epi16(weight, pulp::cast(values[j]));
                    sums[i][j] = self.avx512f._mm512_add_epi32(sums[i][j], products);
                }
            }
        }
        pulp::cast::<_, [Self::Sums; Self::FILTERS]>(sums)
    }
}
