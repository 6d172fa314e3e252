//! The arithmetic in 16-bit integers, for WebAssembly. Its vectors hold four floats and it cannot fuse a product
//! with a sum, but one instruction multiplies eight such integers and adds them in pairs.

use wide::bytemuck::{cast, cast_slice};
use wide::{f32x4, i16x8, i32x4};

use super::layout::{Layout, RUN};

/// The values of two channels at one place, or their weights, as the halves of a word.
type Pair = i32;

const LANES: usize = 4;
/// The sums of so many filters over one run fill three quarters of the registers.
const FILTERS: usize = 4;
/// The most that a filter's largest weight becomes. It leaves the input about as many bits before a sum could overflow.
const LARGEST_WEIGHT: f32 = 2047.0;

pub(crate) struct Convolution {
    layout: Layout,
    /// By group of filters, pair of channels and tap.
    pairs: Vec<[Pair; FILTERS]>,
    /// What a weight of 1 stands for, by filter.
    units: Vec<f32>,
    /// The largest input with which no sum overflows.
    largest_input: f32,
}

impl Convolution {
    /// `None` unless integers hold the weights exactly, as they do those that `models/ship.py` has rounded coarsely.
    pub fn new(layout: Layout, weights: &[f32]) -> Option<Self> {
        let (taps, length) = (layout.offsets.len() / layout.channels, paired_offsets(&layout).len());
        let mut pairs = vec![[0; FILTERS]; layout.filters.div_ceil(FILTERS) * length];
        let (mut units, mut largest_input) = (Vec::new(), f32::from(i16::MAX));
        for (filter, own) in weights.chunks_exact(layout.offsets.len()).enumerate() {
            let unit = (largest(own) / LARGEST_WEIGHT).log2().ceil().exp2();
            if own.iter().any(|weight| (weight / unit).fract() != 0.0) {
                return None;
            }
            let group = &mut pairs[filter / FILTERS * length..];
            group.iter_mut().zip(paired(own, taps, unit)).for_each(|(all, pair)| all[filter % FILTERS] = pair);
            // The ones leave room for the error of this sum, and for rounding the input.
            let total: f32 = own.iter().map(|weight| weight.abs() / unit + 1.0).sum();
            largest_input = largest_input.min(i32::MAX as f32 / total - 1.0);
            units.push(unit);
        }
        Some(Self { layout, pairs, units, largest_input })
    }

    #[inline(never)]
    pub fn apply(&self, input: &[f32], biases: &[f32]) -> Vec<f32> {
        let layout = &self.layout;
        let unit = largest(input) / self.largest_input;
        let planes = layout.planes(&paired(input, input.len() / layout.channels, unit));
        let (offsets, mut output) = (paired_offsets(layout), vec![0.0; layout.shape().iter().product()]);
        for start in (0..layout.places()).step_by(RUN * LANES) {
            let run = layout.run(start..layout.places().min(start + RUN * LANES));
            for (first, weights) in (0..).step_by(FILTERS).zip(self.pairs.chunks_exact(offsets.len())) {
                for (filter, sums) in (first..layout.filters).zip(sums(&planes[start..], offsets, weights)) {
                    let (unit, bias) = (f32x4::splat(unit * self.units[filter]), f32x4::splat(biases[filter]));
                    let results = sums.map(|sum| f32x4::from_i32x4(sum) * unit + bias);
                    layout.store(filter, &run, cast_slice(&results), &mut output);
                }
            }
        }
        output
    }
}

/// A browser optimises a function only between calls, and a large one late, so this one stays small and apart.
#[inline(never)]
fn sums(planes: &[Pair], offsets: &[usize], weights: &[[Pair; FILTERS]]) -> [[i32x4; RUN]; FILTERS] {
    let mut sums = [[i32x4::splat(0); RUN]; FILTERS];
    for (&offset, weights) in offsets.iter().zip(weights) {
        let values = planes[offset..][..RUN * LANES].as_chunks::<LANES>().0;
        for i in 0..FILTERS {
            let weight: i16x8 = cast(i32x4::splat(weights[i]));
            for j in 0..RUN {
                sums[i][j] += weight.dot(cast(values[j]));
            }
        }
    }
    sums
}

/// Pairs of channels lie where the first half of the channels would.
fn paired_offsets(layout: &Layout) -> &[usize] {
    &layout.offsets[..layout.offsets.len() / layout.channels * layout.channels.div_ceil(2)]
}

/// Channels of `length` values each, in multiples of `unit`. An odd one out is paired with zeros.
#[inline(never)]
fn paired(channels: &[f32], length: usize, unit: f32) -> Vec<Pair> {
    let scale = unit.recip();
    // With this added, a float's last bits are the nearest integer, which is quicker to have than by a cast.
    let half = |value: f32| (value * scale + 12_582_912.0).to_bits() as Pair & 0xffff;
    let mut pairs = Vec::with_capacity(channels.len() / 2 + length);
    for both in channels.chunks(2 * length) {
        match both.split_at(length) {
            (low, []) => pairs.extend(low.iter().map(|&low| half(low))),
            (low, high) => pairs.extend(low.iter().zip(high).map(|(&low, &high)| half(low) | half(high) << 16)),
        }
    }
    pairs
}

/// The largest magnitude, and never so small that it could not be divided by.
fn largest(values: &[f32]) -> f32 {
    // Magnitudes are ordered as their bits are, and integers compare in vectors.
    f32::from_bits(values.iter().fold(1e-20_f32.to_bits(), |most, value| most.max(value.abs().to_bits())))
}
