//! Colours between a picture's pixels. Most of the time outside the models goes here, so it works in integers, on
//! all three channels at once.

use std::iter::Sum;
use std::ops::Add;

use image::RgbImage;

use crate::input::geometry::Point;

/// The binary places of a position, and of the weights that blend two pixels.
const PLACES: u32 = 16;
const WEIGHT_PLACES: u32 = 6;
/// A position is held within this many pixels of the picture, so that sums of them cannot overflow.
const FARTHEST: f32 = 1e9;

/// A position or a step in a picture, in fixed point.
#[derive(Clone, Copy)]
pub(crate) struct Fixed(i64, i64);

impl Fixed {
    pub fn of(Point { x, y }: Point) -> Self {
        let fixed = |length: f32| (length.clamp(-FARTHEST, FARTHEST) * (1 << PLACES) as f32) as i64;
        Self(fixed(x), fixed(y))
    }
}

impl Add for Fixed {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

/// Red, green and blue in 21 bits each, 6 of them binary places. That leaves room for a sum of 128 colours.
#[derive(Clone, Copy)]
pub(crate) struct Blend(u64);

impl Blend {
    const LANE: u32 = 21;

    #[inline]
    pub fn rgb(self) -> [f32; 3] {
        let share = 1.0 / (1 << WEIGHT_PLACES) as f32;
        [self.lane(0) as f32 * share, self.lane(1) as f32 * share, self.lane(2) as f32 * share]
    }

    /// Of a single colour, with green counted twice.
    #[inline]
    pub fn grey(self) -> u8 {
        ((self.lane(0) + 2 * self.lane(1) + self.lane(2)) >> (WEIGHT_PLACES + 2)) as u8
    }

    fn lane(self, channel: u32) -> i32 {
        (self.0 >> (channel * Self::LANE)) as i32 & ((1 << Self::LANE) - 1)
    }

    const fn in_each_lane(value: u64) -> u64 {
        value | value << Self::LANE | value << (2 * Self::LANE)
    }
}

impl Add for Blend {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sum for Blend {
    fn sum<I: Iterator<Item = Self>>(blends: I) -> Self {
        Self(blends.map(|blend| blend.0).sum())
    }
}

/// Beyond the picture, its edge pixels repeat.
#[derive(Clone, Copy)]
pub(crate) struct Sampler<'a> {
    pixels: &'a [[u8; 3]],
    width: i64,
    height: i64,
}

impl<'a> Sampler<'a> {
    pub fn of(image: &'a RgbImage) -> Self {
        Self { pixels: image.as_raw().as_chunks().0, width: image.width().into(), height: image.height().into() }
    }

    #[inline(always)]
    pub fn shows(&self, Fixed(x, y): Fixed) -> bool {
        (0..self.width).contains(&(x >> PLACES)) && (0..self.height).contains(&(y >> PLACES))
    }

    #[inline(always)]
    pub fn nearest(&self, Fixed(x, y): Fixed) -> Blend {
        let (x, y) = ((x >> PLACES).min(self.width - 1).max(0), (y >> PLACES).min(self.height - 1).max(0));
        Blend(self.lanes(y * self.width + x) << WEIGHT_PLACES)
    }

    #[inline(always)]
    pub fn bilinear(&self, Fixed(x, y): Fixed) -> Blend {
        const WHOLE: u64 = 1 << WEIGHT_PLACES;
        // The pixel before the position, the step to the one after it, and that one's weight.
        let split = |at: i64, limit: i64| {
            let at = (at - (1 << (PLACES - 1))).min((limit - 1) << PLACES).max(0);
            (at >> PLACES, i64::from(at >> PLACES < limit - 1), (at >> (PLACES - WEIGHT_PLACES)) as u64 % WHOLE)
        };
        let ((left, right, across), (top, below, down)) = (split(x, self.width), split(y, self.height));
        let row = |start: i64| self.lanes(start) * (WHOLE - across) + self.lanes(start + right) * across;
        let start = top * self.width + left;
        let sum = row(start) * (WHOLE - down) + row(start + below * self.width) * down;
        Blend((sum >> WEIGHT_PLACES) & Blend::in_each_lane((1 << (8 + WEIGHT_PLACES)) - 1))
    }

    #[inline(always)]
    fn lanes(&self, index: i64) -> u64 {
        let [red, green, blue] = self.pixels[index as usize];
        u64::from(red) | u64::from(green) << Blend::LANE | u64::from(blue) << (2 * Blend::LANE)
    }
}

#[cfg(test)]
mod tests {
    use image::Rgb;

    use super::*;

    #[test]
    fn blends_each_channel_by_itself_and_repeats_the_edge() {
        let image = RgbImage::from_fn(2, 2, |x, y| Rgb([255 * x as u8, 200 * y as u8, 255]));
        let at = |x, y| Sampler::of(&image).bilinear(Fixed::of(Point::new(x, y))).rgb();
        assert_eq!(at(0.75, 1.0), [63.75, 100.0, 255.0]);
        assert_eq!([at(-7.0, 1.9), at(f32::INFINITY, f32::NAN)], [[0.0, 200.0, 255.0], [255.0, 0.0, 255.0]]);
    }
}
