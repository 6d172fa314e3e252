//! Cutting small pictures out of a large one, averaging so that hairlines survive.

use image::RgbImage;
use ndarray::Array2;

use super::sampler::{Blend, Fixed, Sampler};
use crate::input::geometry::{Point, Quad};

/// More samples a side than this add nothing that a network can see.
const MOST_SAMPLES: usize = 4;
/// Weights that add up to this keep a sum of pixels within 16 bits, of which a vector holds the most.
const WHOLE: f32 = 256.0;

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
    let mut grey = Array2::zeros((height, width));
    for (y, line) in grey.rows_mut().into_iter().enumerate() {
        let rows = Span::new(origin.y, step, y, image.height());
        sums.fill(0);
        for (row, weight) in (rows.first..).zip(rows.weights) {
            let source = &image.as_raw()[row * stride + left * 3..][..sums.len()];
            sums.iter_mut().zip(source).for_each(|(sum, &value)| *sum += weight * u16::from(value));
        }
        let share = 1.0 / (WHOLE * WHOLE);
        for (grey, &[red, green, blue]) in greys.iter_mut().zip(sums.as_chunks().0) {
            *grey = luma([red.into(), green.into(), blue.into()]) * share;
        }
        for (pixel, span) in line.into_iter().zip(&columns) {
            let parts = span.weights.iter().zip(&greys[span.first - left..]);
            *pixel = parts.map(|(&weight, grey)| f32::from(weight) * grey).sum();
        }
    }
    grey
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

/// Maps `quad` onto a square of `side` pixels, and hands each to `put` with its x and y.
/// Pixels that lie outside the picture are left out.
pub(crate) fn flatten(image: &RgbImage, quad: &Quad, side: usize, mut put: impl FnMut(usize, usize, [f32; 3])) {
    let footprint = quad.0[0].distance(quad.0[1]).max(quad.0[0].distance(quad.0[3])) / side as f32;
    let samples = ((footprint + 0.55) as usize).clamp(1, MOST_SAMPLES);
    let offset = |i: usize| (i as f32 + 0.5) / samples as f32 - 0.5;
    let sampler = Sampler::of(image);
    let (across, down) = (quad.at(1.0, 0.5) - quad.at(0.0, 0.5), quad.at(0.5, 1.0) - quad.at(0.5, 0.0));
    let spread = |i: usize| (across * offset(i % samples) + down * offset(i / samples)) * (1.0 / side as f32);
    // Of four blended samples, two on a diagonal cover the same rows and columns.
    let stride = if samples == 2 { 3 } else { 1 };
    let spreads: Vec<Fixed> = (0..samples * samples).step_by(stride).map(|i| Fixed::of(spread(i))).collect();
    let share = 1.0 / spreads.len() as f32;
    for y in 0..side {
        let level = (y as f32 + 0.5) / side as f32;
        let step = (quad.at(1.0, level) - quad.at(0.0, level)) * (1.0 / side as f32);
        let (mut centre, step) = (Fixed::of(quad.at(0.0, level) + step * 0.5), Fixed::of(step));
        for x in 0..side {
            if sampler.shows(centre) {
                let sum: Blend = match samples {
                    1 => sampler.bilinear(centre),
                    2 => sampler.bilinear(centre + spreads[0]) + sampler.bilinear(centre + spreads[1]),
                    _ => spreads.iter().map(|&spread| sampler.nearest(centre + spread)).sum(),
                };
                put(x, y, sum.rgb().map(|value| value * share));
            }
            centre = centre + step;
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
        let mut seen = Vec::new();
        flatten(&image, &upside_down, 3, |x, y, rgb| seen.push((x, y, rgb[0].round())));
        assert_eq!(seen, [(0, 0, 110.0), (1, 0, 100.0), (0, 1, 10.0), (1, 1, 0.0)]);
    }
}
