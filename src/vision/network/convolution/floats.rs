//! The arithmetic in floating point, on the widest vectors that the processor has.

use pulp::{Simd, WithSimd};

use super::layout::{Layout, RUN};

pub(crate) struct Work<'a> {
    pub layout: &'a Layout,
    pub input: &'a [f32],
    pub weights: &'a [f32],
    pub biases: &'a [f32],
    /// No result is lower.
    pub floor: f32,
    pub output: &'a mut [f32],
}

impl WithSimd for Work<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        // The sums of so many filters over one run fill three quarters of the registers.
        if S::REGISTER_COUNT >= 32 { self.all::<S, 8>(simd) } else { self.all::<S, 4>(simd) }
    }
}

impl Work<'_> {
    #[inline(always)]
    fn all<S: Simd, const FILTERS: usize>(mut self, simd: S) {
        let planes = self.layout.planes(self.input);
        let end = self.layout.places();
        for start in (0..end).step_by(RUN * S::F32_LANES) {
            if end - start > S::F32_LANES {
                self.run::<S, FILTERS, RUN>(simd, &planes[start..], start..end.min(start + RUN * S::F32_LANES));
            } else {
                self.run::<S, FILTERS, 1>(simd, &planes[start..], start..end);
            }
        }
    }

    /// Every filter over these places of a plane. `planes` starts at the first of them.
    #[inline(always)]
    fn run<S: Simd, const FILTERS: usize, const VECTORS: usize>(
        &mut self,
        simd: S,
        planes: &[f32],
        places: std::ops::Range<usize>,
    ) {
        let Layout { filters, ref offsets, .. } = *self.layout;
        let floor = simd.splat_f32s(self.floor);
        let (run, length) = (self.layout.run(places), VECTORS * S::F32_LANES);
        for first in (0..filters).step_by(FILTERS) {
            let mut weights = [self.weights; FILTERS];
            let mut sums = [[simd.splat_f32s(0.0); VECTORS]; FILTERS];
            for i in 0..FILTERS {
                let filter = (first + i).min(filters - 1);
                weights[i] = &self.weights[filter * offsets.len()..][..offsets.len()];
                sums[i] = [simd.splat_f32s(self.biases[filter]); VECTORS];
            }
            for (tap, &offset) in offsets.iter().enumerate() {
                let values = S::as_simd_f32s(&planes[offset..][..length]).0;
                for i in 0..FILTERS {
                    let weight = simd.splat_f32s(weights[i][tap]);
                    for j in 0..VECTORS {
                        sums[i][j] = simd.mul_add_e_f32s(weight, values[j], sums[i][j]);
                    }
                }
            }
            // A copy, since sums that are borrowed would be kept in memory all along.
            let mut done = [[floor; VECTORS]; FILTERS];
            for i in 0..FILTERS {
                for j in 0..VECTORS {
                    done[i][j] = simd.max_f32s(sums[i][j], floor);
                }
            }
            for (filter, sums) in (first..filters).zip(&done) {
                self.layout.store(filter, &run, pulp::bytemuck::cast_slice(sums), self.output);
            }
        }
    }
}
