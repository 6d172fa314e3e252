//! The arithmetic in 16-bit integers, for processors that multiply twice as many of those at once as of floats.

use super::layout::{Layout, RUN};

/// The values of two channels at one place, or their weights, as the halves of a word.
pub(super) type Pair = i32;

/// The most that a filter's largest weight becomes. It leaves the input about as many bits before a sum could overflow.
const LARGEST_WEIGHT: f32 = 2047.0;
/// With this added, a float's last bits are the nearest integer, which is quicker to have than by a cast.
const ROUNDER: f32 = 12_582_912.0;

/// Instructions that multiply pairs and add them.
pub(crate) trait Multiplier: Copy {
    /// The pairs in a vector.
    const LANES: usize;
    /// The sums of so many filters over one run fill three quarters of the registers.
    const FILTERS: usize;
    /// One filter's sums over a run.
    type Sums: AsRef<[i32]>;
    type Results: AsMut<[f32]>;
    const NO_RESULTS: Self::Results;

    /// Runs what is inlined into `work` with these instructions.
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T;

    /// `weights` has those of each filter for one offset, and then those for the next.
    fn sums(self, planes: &[Pair], offsets: &[usize], weights: &[Pair]) -> impl AsRef<[Self::Sums]>;
}

#[derive(Debug)]
pub(crate) struct Convolution<M> {
    /// By group of filters, pair of channels, tap and filter.
    pairs: Vec<Pair>,
    /// What a weight of 1 stands for, by filter.
    units: Vec<f32>,
    /// The largest input with which no sum overflows.
    largest_input: f32,
    multiplier: M,
}

impl<M: Multiplier> Convolution<M> {
    /// `None` unless integers hold the weights exactly, as they do those that `models/ship.py` has rounded coarsely.
    pub fn new(multiplier: M, layout: &Layout, weights: &[f32]) -> Option<Self> {
        let (taps, length) = (layout.offsets.len() / layout.channels, paired_offsets(layout).len() * M::FILTERS);
        let mut pairs = vec![0; layout.filters.div_ceil(M::FILTERS) * length];
        let (mut units, mut largest_input) = (Vec::new(), f32::from(i16::MAX));
        for (filter, own) in weights.chunks_exact(layout.offsets.len()).enumerate() {
            let (unit, whole, total) = multiplier.enabled(
                #[inline(always)]
                || in_whole_units(own),
            )?;
            let mut places = pairs[filter / M::FILTERS * length..][..length].chunks_exact_mut(M::FILTERS);
            for both in whole.chunks(2 * taps) {
                for (tap, all) in (0..taps).zip(&mut places) {
                    all[filter % M::FILTERS] = both[tap] & 0xffff | both.get(taps + tap).map_or(0, |high| high << 16);
                }
            }
            // The ones leave room for the error of this sum, and for rounding the input.
            largest_input = largest_input.min(i32::MAX as f32 / (total + own.len()) as f32 - 1.0);
            units.push(unit);
        }
        Some(Self { pairs, units, largest_input, multiplier })
    }

    /// No result is lower than `floor`.
    #[inline(never)]
    pub fn apply(&self, layout: &Layout, input: &[f32], biases: &[f32], floor: f32, output: &mut [f32]) {
        let (multiplier, offsets) = (self.multiplier, paired_offsets(layout));
        let (unit, planes) = multiplier.enabled(
            #[inline(always)]
            || {
                let unit = largest(input) / self.largest_input;
                (unit, layout.planes(&paired(input, input.len() / layout.channels, unit)))
            },
        );
        for start in (0..layout.places()).step_by(RUN * M::LANES) {
            let run = layout.run(start..layout.places().min(start + RUN * M::LANES));
            let groups = (0..).step_by(M::FILTERS).zip(self.pairs.chunks_exact(offsets.len() * M::FILTERS));
            multiplier.enabled(
                #[inline(always)]
                || {
                    for (first, weights) in groups {
                        let all = multiplier.sums(&planes[start..], offsets, weights);
                        for (filter, sums) in (first..layout.filters).zip(all.as_ref()) {
                            let (unit, bias, mut results) = (unit * self.units[filter], biases[filter], M::NO_RESULTS);
                            for (result, &sum) in results.as_mut().iter_mut().zip(sums.as_ref()) {
                                let value = sum as f32 * unit + bias;
                                *result = if value < floor { floor } else { value };
                            }
                            layout.store(filter, &run, results.as_mut(), output);
                        }
                    }
                },
            );
        }
    }
}

/// A power of two, each weight as a multiple of it, and the sum of their sizes. `None` if some are no multiples.
#[inline(always)]
fn in_whole_units(weights: &[f32]) -> Option<(f32, Vec<i32>, usize)> {
    let unit = (largest(weights) / LARGEST_WEIGHT).log2().ceil().exp2();
    let (mut whole, mut total, mut is_exact, scale) = (vec![0; weights.len()], 0, true, unit.recip());
    for (whole, weight) in whole.iter_mut().zip(weights) {
        *whole = (weight * scale + ROUNDER).to_bits() as i32 - ROUNDER.to_bits() as i32;
        (total, is_exact) = (total + whole.unsigned_abs(), is_exact & (*whole as f32 == weight * scale));
    }
    is_exact.then_some((unit, whole, total as usize))
}

/// Pairs of channels lie where the first half of the channels would.
fn paired_offsets(layout: &Layout) -> &[usize] {
    &layout.offsets[..layout.offsets.len() / layout.channels * layout.channels.div_ceil(2)]
}

/// Channels of `length` values each, in multiples of `unit`. An odd one out is paired with itself.
#[inline(always)]
fn paired(channels: &[f32], length: usize, unit: f32) -> Vec<Pair> {
    let (mut pairs, scale) = (vec![0; channels.len().div_ceil(2 * length) * length], unit.recip());
    for (pairs, both) in pairs.chunks_exact_mut(length).zip(channels.chunks(2 * length)) {
        for (pair, (low, high)) in pairs.iter_mut().zip(both.iter().zip(&both[both.len() - length..])) {
            *pair = ((low * scale + ROUNDER).to_bits() & 0xffff | (high * scale + ROUNDER).to_bits() << 16) as Pair;
        }
    }
    pairs
}

/// The largest magnitude, and never so small that it could not be divided by.
#[inline(always)]
fn largest(values: &[f32]) -> f32 {
    // Magnitudes are ordered as their bits are, and integers compare in vectors.
    let mut most = 1e-20_f32.to_bits();
    for value in values {
        most = most.max(value.abs().to_bits());
    }
    f32::from_bits(most)
}
