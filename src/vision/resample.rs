//! Cutting small pictures out of a large one, averaging so that hairlines survive.

use image::RgbImage;
use ndarray::Array2;

use super::sampler::{Blend, Cluster, Fixed, Sampler};
use crate::input::geometry::{Point, Quad, Rect};

/// More samples a side than this add nothing that a network can see.
const MOST_SAMPLES: usize = 4;
/// Where one new pixel spans more pixels than this, the samples leave most rows out.
const WARMED_FOOTPRINT: f32 = 10.0;
/// Weights that add up to this keep a sum of pixels within 16 bits, of which a vector holds the most.
const WHOLE: f32 = 256.0;

#[inline(always)]
pub(crate) fn luma([red, green, blue]: [f32; 3]) -> f32 {
    0.299 * red + 0.587 * green + 0.114 * blue
}

/// A grey copy of the area that starts at `origin`, with `step` source pixels to each of its own.
/// Beyond the picture, its edge pixels repeat.
pub(crate) fn grey_area(image: &RgbImage, origin: Point, step: f32, width: usize, height: usize) -> Array2<f32> {
    let columns: Vec<_> = (0..width).map(|x| Span::new(origin.x, step, x, image.width())).collect();
    let (left, right) = (columns[0].first, columns[width - 1].first + columns[width - 1].weights.len());
    let stride = image.width() as usize * 3;
    let (mut sums, mut greys) = (vec![0_u16; (right - left) * 3], vec![0.0; right - left]);
    let mut grey = vec![0.0; height * width];
    for (y, line) in grey.chunks_exact_mut(width).enumerate() {
        let rows = Span::new(origin.y, step, y, image.height());
        vectorised(
            #[inline(always)]
            || {
                sums.fill(0);
                for (row, &weight) in (rows.first..).zip(&rows.weights) {
                    let source = &image.as_raw()[row * stride + left * 3..][..sums.len()];
                    for (sum, &value) in sums.iter_mut().zip(source) {
                        *sum += weight * u16::from(value);
                    }
                }
                for (grey, &[red, green, blue]) in greys.iter_mut().zip(sums.as_chunks().0) {
                    *grey = luma([red.into(), green.into(), blue.into()]) * (1.0 / (WHOLE * WHOLE));
                }
            },
        );
        for (pixel, span) in line.iter_mut().zip(&columns) {
            let parts = span.weights.iter().zip(&greys[span.first - left..]);
            *pixel = parts.map(|(&weight, grey)| f32::from(weight) * grey).sum();
        }
    }
    Array2::from_shape_vec((height, width), grey).expect("each pixel was made")
}

/// Runs what is inlined into `work` on the widest vectors that the processor has.
fn vectorised(work: impl FnOnce()) {
    pulp::Arch::new().dispatch(work);
}

/// The source pixels under one new pixel, with the share that each covers, out of `WHOLE`.
struct Span {
    first: usize,
    weights: Vec<u16>,
}

impl Span {
    fn new(origin: f32, step: f32, index: usize, limit: u32) -> Self {
        let length = step.max(1.0).min(limit as f32);
        let start = (origin + (index as f32 + 0.5) * step - length / 2.0).clamp(0.0, limit as f32 - length);
        let first = start as usize;
        let end = ((start + length).ceil() as usize).clamp(first + 1, limit as usize);
        let before = |at: usize| (((at as f32 - start) / length).clamp(0.0, 1.0) * WHOLE + 0.5) as u16;
        Self { first, weights: (first..end).map(|at| before(at + 1) - before(at)).collect() }
    }
}

/// Maps `quad` onto a square of `side` pixels, row after row. `None` lies outside the picture.
pub(crate) fn flattened(image: &RgbImage, quad: &Quad, side: usize) -> Vec<Option<[f32; 3]>> {
    let mut pixels = vec![None; side * side];
    flatten(image, quad, side, &mut pixels);
    pixels
}

/// The same for as many rows as `pixels` has room for.
pub(crate) fn flatten(image: &RgbImage, quad: &Quad, side: usize, pixels: &mut [Option<[f32; 3]>]) {
    let footprint = quad.0[0].distance(quad.0[1]).max(quad.0[0].distance(quad.0[3])) / side as f32;
    let samples = ((footprint + 0.55) as usize).clamp(1, MOST_SAMPLES);
    let offset = |i: usize| (i as f32 + 0.5) / samples as f32 - 0.5;
    let sampler = Sampler::of(image);
    if footprint < WARMED_FOOTPRINT {
        sampler.warm(Rect::around(quad.0));
    }
    let (across, down) = (quad.at(1.0, 0.5) - quad.at(0.0, 0.5), quad.at(0.5, 1.0) - quad.at(0.5, 0.0));
    let spread = |i: usize| (across * offset(i % samples) + down * offset(i / samples)) * (1.0 / side as f32);
    // Of four blended samples, two on a diagonal cover the same rows and columns.
    let stride = if samples == 2 { 3 } else { 1 };
    let spreads: Vec<Fixed> = (0..samples * samples).step_by(stride).map(|i| Fixed::of(spread(i))).collect();
    let (cluster, share) = (Cluster::of(&spreads), 1.0 / spreads.len() as f32);
    for (y, row) in pixels.chunks_exact_mut(side).enumerate() {
        let level = (y as f32 + 0.5) / side as f32;
        let step = (quad.at(1.0, level) - quad.at(0.0, level)) * (1.0 / side as f32);
        let (start, step) = (Fixed::of(quad.at(0.0, level) + step * 0.5), Fixed::of(step));
        let row = Row { sampler, start, step, share, pixels: row };
        match spreads[..] {
            [_] => row.fill(|centre| sampler.bilinear(centre)),
            [first, second] => row.fill(|centre| sampler.bilinear(centre + first) + sampler.bilinear(centre + second)),
            _ => row.fill(|centre| sampler.sum_of_nearest(centre, &cluster)),
        }
    }
}

struct Row<'a> {
    sampler: Sampler<'a>,
    start: Fixed,
    step: Fixed,
    /// Of each sample in its pixel.
    share: f32,
    pixels: &'a mut [Option<[f32; 3]>],
}

impl Row<'_> {
    #[inline(never)]
    fn fill(self, sum: impl Fn(Fixed) -> Blend) {
        let mut centre = self.start;
        for pixel in self.pixels {
            *pixel = if self.sampler.shows(centre) { Some(sum(centre).times(self.share)) } else { None };
            centre = centre + self.step;
        }
    }
}

#[cfg(test)]
mod tests {
    use image::Rgb;

    use super::*;

    #[test]
    fn a_hairline_keeps_its_ink_when_shrunk() {
        let image = RgbImage::from_fn(40, 10, |x, _| Rgb([if x == 13 { 0 } else { 200 }; 3]));
        let grey = grey_area(&image, Point::default(), 10.0, 4, 1);
        assert_eq!(grey.iter().map(|value| value.round()).collect::<Vec<_>>(), [200.0, 180.0, 200.0, 200.0]);
    }

    #[test]
    fn one_pixel_fills_any_area() {
        let grey = grey_area(&RgbImage::from_pixel(1, 1, Rgb([50; 3])), Point::new(-9.0, -9.0), 7.0, 3, 3);
        assert!(grey.iter().all(|value| value.round() == 50.0));
    }

    #[test]
    fn flatten_follows_the_corners_and_skips_what_is_outside() {
        let image = RgbImage::from_fn(2, 2, |x, y| Rgb([(10 * x + 100 * y) as u8; 3]));
        let upside_down = Quad([(2.0, 2.0), (-1.0, 2.0), (-1.0, -1.0), (2.0, -1.0)].map(|(x, y)| Point::new(x, y)));
        let reds: Vec<_> = flattened(&image, &upside_down, 3).into_iter().map(|rgb| Some(rgb?[0].round())).collect();
        assert_eq!(reds, [Some(110.0), Some(100.0), None, Some(10.0), Some(0.0), None, None, None, None]);
    }
}
