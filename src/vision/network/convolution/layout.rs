//! Where a convolution finds its windows, and puts its results.

use std::ops::Range;

/// A convolution as its file gives it. Each list has an entry for each axis of a picture, or one for a line.
#[derive(Debug)]
pub(crate) struct Kernel {
    /// The filters and the channels come first.
    pub shape: Vec<usize>,
    pub strides: Vec<usize>,
    pub dilations: Vec<usize>,
    /// Before each axis, and then after each.
    pub pads: Vec<usize>,
}

impl Kernel {
    /// The layout for an input of this shape, and the shape of the result. A line is taken for a picture of one row.
    pub fn over(&self, input: &[usize]) -> (Layout, Vec<usize>) {
        let Self { shape, strides, dilations, pads } = self;
        let axis = |i: usize| {
            let (input, taps, stride, dilation) = (input[2 + i], shape[2 + i], strides[i], dilations[i]);
            let output = (input + pads[i] + pads[strides.len() + i] - (taps - 1) * dilation - 1) / stride + 1;
            Axis { input, output, taps, stride, dilation, padding: pads[i] }
        };
        let axes: Vec<_> = (0..strides.len()).map(axis).collect();
        let one_row = Axis { input: 1, output: 1, taps: 1, stride: 1, dilation: 1, padding: 0 };
        let (down, across) = if let [across] = axes[..] { (one_row, across) } else { (axes[0], axes[1]) };
        let result = [1, shape[0]].into_iter().chain(axes.iter().map(|axis| axis.output)).collect();
        (Layout::new(down, across, shape[1], shape[0]), result)
    }
}

/// The geometry down the picture, or across it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Axis {
    pub input: usize,
    pub output: usize,
    pub taps: usize,
    pub stride: usize,
    pub dilation: usize,
    pub padding: usize,
}

impl Axis {
    /// The length of a plane, which holds every `stride`th value of the padded input.
    pub fn plane(self) -> usize {
        self.output + (self.taps - 1) * self.dilation / self.stride
    }

    /// The plane that a tap reads, and how far into it.
    fn reach(self, tap: usize) -> (usize, usize) {
        (tap * self.dilation % self.stride, tap * self.dilation / self.stride)
    }

    /// The first place in a plane that is not padding, and its place in the input.
    fn start(self, phase: usize) -> (usize, usize) {
        let first = self.padding.saturating_sub(phase).div_ceil(self.stride);
        (first, first * self.stride + phase - self.padding)
    }
}

/// The input is padded and dealt into planes, in which each tap lies at one offset from every output. A run of
/// outputs then reads runs of the planes, even across the end of a row; the few outputs beyond it are dropped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub down: Axis,
    pub across: Axis,
    pub channels: usize,
    pub filters: usize,
    /// In the order of a filter's weights.
    pub offsets: Vec<usize>,
}

/// Places of a plane that are worked out together.
pub(super) struct Run {
    places: Range<usize>,
    rows: Range<usize>,
    pitch: usize,
}

/// The vectors in a full run, and the most values in a vector.
pub(super) const RUN: usize = 3;
const WIDEST_VECTOR: usize = 16;

impl Layout {
    fn new(down: Axis, across: Axis, channels: usize, filters: usize) -> Self {
        let mut offsets = Vec::with_capacity(channels * down.taps * across.taps);
        for (channel, row) in (0..channels).flat_map(|channel| (0..down.taps).map(move |row| (channel, row))) {
            for col in 0..across.taps {
                let ((row_phase, y), (col_phase, x)) = (down.reach(row), across.reach(col));
                let plane = (channel * down.stride + row_phase) * across.stride + col_phase;
                offsets.push((plane * down.plane() + y) * across.plane() + x);
            }
        }
        Self { down, across, channels, filters, offsets }
    }

    /// The places of a plane, up to the last that is an output.
    pub fn places(&self) -> usize {
        (self.down.output - 1) * self.across.plane() + self.across.output
    }

    #[inline(always)]
    pub(super) fn run(&self, places: Range<usize>) -> Run {
        let pitch = self.across.plane();
        Run { rows: places.start / pitch..places.end.div_ceil(pitch), places, pitch }
    }

    /// Puts one filter's results for a run where they belong.
    #[inline(always)]
    pub(super) fn store(&self, filter: usize, run: &Run, results: &[f32], output: &mut [f32]) {
        let (Self { down, across, .. }, &Run { ref places, ref rows, pitch }) = (self, run);
        for y in rows.clone() {
            let (from, to) = (places.start.max(y * pitch), places.end.min(y * pitch + across.output));
            if from < to {
                let at = (filter * down.output + y) * across.output + from - y * pitch;
                output[at..][..to - from].copy_from_slice(&results[from - places.start..][..to - from]);
            }
        }
    }

    #[inline(always)]
    pub fn planes<T: Copy + Default>(&self, input: &[T]) -> Vec<T> {
        let Self { down, across, .. } = *self;
        let (phases, area) = (down.stride * across.stride, down.plane() * across.plane());
        let channels = input.len() / (down.input * across.input);
        let mut planes = vec![T::default(); channels * phases * area + RUN * WIDEST_VECTOR];
        for (index, plane) in planes.chunks_exact_mut(area).take(channels * phases).enumerate() {
            let ((top, y), (left, x)) =
                (down.start(index % phases / across.stride), across.start(index % across.stride));
            let channel = &input[index / phases * down.input * across.input..][..down.input * across.input];
            let sources = channel.chunks_exact(across.input).skip(y).step_by(down.stride);
            for (row, source) in plane.chunks_exact_mut(across.plane()).skip(top).zip(sources) {
                deal(&mut row[left..], source.get(x..).unwrap_or_default(), across.stride);
            }
        }
        planes
    }
}

#[inline(always)]
fn deal<T: Copy>(row: &mut [T], source: &[T], stride: usize) {
    if stride == 2 {
        let (pairs, last) = source.as_chunks::<2>();
        row.iter_mut().zip(pairs).for_each(|(value, pair)| *value = pair[0]);
        row.iter_mut().skip(pairs.len()).zip(last).for_each(|(value, last)| *value = *last);
    } else if stride == 1 {
        row.iter_mut().zip(source).for_each(|(value, source)| *value = *source);
    } else {
        row.iter_mut().zip(source.iter().step_by(stride)).for_each(|(value, source)| *value = *source);
    }
}
