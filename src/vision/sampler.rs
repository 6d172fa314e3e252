//! Colours between a picture's pixels. Most of the time outside the models goes here, so it works in integers, on
//! all three channels at once.

use std::ops::Add;

use image::RgbImage;
use wide::bytemuck::cast;
use wide::{f32x4, i16x8, i32x4, u8x16};

use crate::input::geometry::{Point, Rect};

/// The binary places of a position, and of the weights that blend two pixels.
const PLACES: u32 = 16;
const WEIGHT_PLACES: u32 = 6;
const WHOLE: i32 = 1 << WEIGHT_PLACES;
/// A position is held within this many pixels of the picture, so that sums of them cannot overflow.
const FARTHEST: f32 = 1e9;
const CACHE_LINE: usize = 64;

/// A position or a step in a picture, in fixed point.
#[derive(Clone, Copy)]
pub(crate) struct Fixed(i64, i64);

impl Fixed {
    #[inline]
    pub fn of(Point { x, y }: Point) -> Self {
        let fixed = |length: f32| (length.clamp(-FARTHEST, FARTHEST) * (1 << PLACES) as f32) as i64;
        Self(fixed(x), fixed(y))
    }

    /// Within a picture, both fit in one word, and are added at once.
    #[inline(always)]
    fn packed(self) -> u64 {
        (self.1 << 32).wrapping_add(self.0) as u64
    }
}

/// The steps from a position to the samples around it.
pub(crate) struct Cluster {
    steps: [Fixed; Self::MOST],
    packed: [u64; Self::MOST],
    count: usize,
    /// Of the longest, along either axis.
    reach: i64,
}

impl Cluster {
    const MOST: usize = 16;

    pub fn of(steps: &[Fixed]) -> Self {
        let mut cluster = Self { steps: [Fixed(0, 0); _], packed: [0; _], count: steps.len(), reach: 0 };
        for (place, &step) in steps.iter().enumerate() {
            (cluster.steps[place], cluster.packed[place]) = (step, step.packed());
            cluster.reach = cluster.reach.max(step.0.abs()).max(step.1.abs());
        }
        cluster
    }
}

impl Add for Fixed {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

/// Red, green and blue, with 6 binary places. Several may be added up.
#[derive(Clone, Copy)]
pub(crate) struct Blend(i32x4);

impl Blend {
    #[inline(always)]
    pub fn rgb(self) -> [f32; 3] {
        self.times(1.0)
    }

    #[inline(always)]
    pub fn times(self, share: f32) -> [f32; 3] {
        let [red, green, blue, _] = (f32x4::from_i32x4(self.0) * (share / WHOLE as f32)).to_array();
        [red, green, blue]
    }

    /// The mean of so many colours, with green counted twice.
    #[inline(always)]
    pub fn grey(self, count: u32) -> u8 {
        let [red, green, blue, _] = self.0.to_array();
        ((red + 2 * green + blue) as u32 / (count << (WEIGHT_PLACES + 2))) as u8
    }
}

impl Add for Blend {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

/// Beyond the picture, its edge pixels repeat.
#[derive(Clone, Copy)]
pub(crate) struct Sampler<'a> {
    bytes: &'a [u8],
    width: i64,
    height: i64,
}

impl<'a> Sampler<'a> {
    pub fn of(image: &'a RgbImage) -> Self {
        Self { bytes: image.as_raw(), width: image.width().into(), height: image.height().into() }
    }

    #[inline(always)]
    pub fn shows(&self, Fixed(x, y): Fixed) -> bool {
        ((x >> PLACES) as u64) < self.width as u64 && ((y >> PLACES) as u64) < self.height as u64
    }

    /// Brings an area into the cache. Loads that nothing waits for overlap, so for a large photo this takes a fraction
    /// of what the same misses would cost one by one.
    pub fn warm(&self, Rect { min, max }: Rect) {
        let span = |from: f32, to: f32, limit: i64| {
            (from.min(to) as usize).min(limit as usize)..((to + 1.0) as usize).min(limit as usize)
        };
        let (across, stride) = (span(min.x, max.x, self.width), 3 * self.width as usize);
        let mut seen = 0;
        for y in span(min.y, max.y, self.height) {
            let row = &self.bytes[y * stride..][3 * across.start..3 * across.end];
            seen = row.chunks(CACHE_LINE).fold(seen, |seen, line| seen | line[0]);
        }
        std::hint::black_box(seen);
    }

    /// The sum of the pixels on which a cluster falls.
    #[inline(always)]
    pub fn sum_of_nearest(&self, at: Fixed, cluster: &Cluster) -> Blend {
        let (mut red_and_blue, mut green) = (0, 0);
        let mut add =
            |pixel: u32| (red_and_blue, green) = (red_and_blue + (pixel & 0xff_00ff), green + (pixel & 0xff00));
        let is_within = |at: i64, limit: i64| cluster.reach <= at && at + cluster.reach < (limit - 1) << PLACES;
        if is_within(at.0, self.width) && is_within(at.1, self.height) {
            let (at, stride) = (at.packed(), 3 * self.width as usize);
            for position in cluster.packed[..cluster.count].iter().map(|step| at.wrapping_add(*step)) {
                let place = (position >> (32 + PLACES)) as usize * stride + 3 * (position as u32 >> PLACES) as usize;
                add(self.bytes[place..place + 4].try_into().map_or(0, u32::from_le_bytes));
            }
        } else {
            for Fixed(x, y) in cluster.steps[..cluster.count].iter().map(|&step| at + step) {
                add(self.clamped(x >> PLACES, y >> PLACES));
            }
        }
        Blend(cast::<_, i32x4>([red_and_blue & 0xffff, green >> 8, red_and_blue >> 16, 0]) << WEIGHT_PLACES)
    }

    #[inline(always)]
    pub fn bilinear(&self, Fixed(x, y): Fixed) -> Blend {
        let (x, y) = (x - (1 << (PLACES - 1)), y - (1 << (PLACES - 1)));
        let (left, top, stride) = (x >> PLACES, y >> PLACES, 3 * self.width as usize);
        let is_inside = (left as u64) < self.width as u64 - 1 && (top as u64) < self.height as u64;
        let from_there = is_inside.then(|| self.bytes.get(3 * (top * self.width + left) as usize..)).flatten();
        let pair = |start: usize| Some(u64::from_le_bytes(*from_there?.get(start..)?.first_chunk()?));
        let [lefts, rights] = match (pair(0), pair(stride)) {
            (Some(upper), Some(lower)) => [[upper as u32, lower as u32], [(upper >> 24) as u32, (lower >> 24) as u32]],
            _ => [left, left + 1].map(|x| [self.clamped(x, top), self.clamped(x, top + 1)]),
        };
        // Each channel of a pixel lies beside the same of the next, so that one instruction weighs and adds them.
        let both = u8x16::interleave_low(cast([lefts, [0; 2]]), cast([rights, [0; 2]]));
        let (upper, lower) = (i16x8::from_u8x16_low(both), i16x8::from_u8x16_high(both));
        let (across, down) = (
            (x >> (PLACES - WEIGHT_PLACES)) as i32 & (WHOLE - 1),
            (y >> (PLACES - WEIGHT_PLACES)) as i32 & (WHOLE - 1),
        );
        let level = (upper << WEIGHT_PLACES) + (lower - upper) * i16x8::splat(down as i16);
        Blend(level.dot(cast(i32x4::splat(across << 16 | (WHOLE - across)))) >> WEIGHT_PLACES)
    }

    /// Red, green and blue are its lowest bytes.
    #[cold]
    fn clamped(self, x: i64, y: i64) -> u32 {
        let place = y.clamp(0, self.height - 1) * self.width + x.clamp(0, self.width - 1);
        let [red, green, blue] = self.bytes.as_chunks().0[place as usize];
        u32::from_le_bytes([red, green, blue, 0])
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
