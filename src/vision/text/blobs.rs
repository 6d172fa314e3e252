//! Finds where lines of text may be: connected patches of ink, chained from left to right.

use image::{GrayImage, Luma};
use imageproc::morphology::{Mask, grayscale_dilate, grayscale_erode};
use itertools::izip;

use super::justified::{self, Piece};
use super::{flat::Flat, union};
use crate::input::geometry::{Point, Rect};
use crate::puzzle::partition::Partition;

/// The threshold is set for squares of this side, in pixels, from the extremes in and around each.
const BLOCK: usize = 8;
/// Less contrast than this share of the paper's grey is grain, or print on the other side.
const FAINTEST: f32 = 0.2;
/// Letters are this many pixels high; lower patches are dots, dashes and specks.
const LETTER_HEIGHT: std::ops::Range<f32> = 4.0..90.0;
/// A space between words is narrower than this many letter heights, and one between columns wider.
const WIDEST_SPACE: f32 = 1.5;
/// A patch below this share of its neighbours' height is punctuation, of which no more than so many stand together.
const SMALL_MARK: f32 = 0.5;
const MOST_MARKS: usize = 6;

/// Inked pixels of one row, from `start` to before `end`.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub y: usize,
    pub start: usize,
    pub end: usize,
}

pub(super) struct Blob {
    pub bounds: Rect,
    pub runs: Vec<Run>,
}

/// Patches of ink that stand in a row.
pub(super) struct Chain {
    pub blobs: Vec<Blob>,
    pub bounds: Rect,
    pub is_light: bool,
    /// The top and bottom of the last few letters.
    band: (f32, f32),
    tallest: f32,
    letters: usize,
    /// The small marks since the last letter.
    marks: usize,
}

pub(super) fn chains(flat: &Flat) -> Vec<Chain> {
    let extremes = extremes(flat);
    [false, true].into_iter().flat_map(|is_light| chain(blobs(&runs(flat, &extremes, is_light)), is_light)).collect()
}

/// The darkest and lightest grey around each block.
fn extremes(flat: &Flat) -> Vec<(u8, u8)> {
    let [across, down] = [flat.width, flat.height].map(|length| length.div_ceil(BLOCK));
    let [mut darkest, mut lightest] =
        [u8::MAX, 0].map(|grey| GrayImage::from_pixel(across as u32, down as u32, Luma([grey])));
    for (index, band) in flat.grey.chunks(BLOCK * flat.width).enumerate() {
        let [mut darks, mut lights] = [u8::MAX, 0].map(|grey| vec![grey; flat.width]);
        for row in band.chunks(flat.width) {
            for ((dark, light), &grey) in darks.iter_mut().zip(&mut lights).zip(row) {
                (*dark, *light) = (if grey == Flat::UNSEEN { u8::MAX } else { grey }.min(*dark), grey.max(*light));
            }
        }
        let blocks = darkest.iter_mut().zip(lightest.iter_mut()).skip(index * across);
        for ((dark, light), (darks, lights)) in blocks.zip(darks.chunks(BLOCK).zip(lights.chunks(BLOCK))) {
            (*dark, *light) = (darks.iter().copied().fold(u8::MAX, u8::min), lights.iter().copied().fold(0, u8::max));
        }
    }
    let around = Mask::square(1);
    let (darkest, lightest) = (grayscale_erode(&darkest, &around), grayscale_dilate(&lightest, &around));
    darkest.iter().copied().zip(lightest.iter().copied()).collect()
}

fn runs(flat: &Flat, extremes: &[(u8, u8)], is_light: bool) -> Vec<Run> {
    // The darkest and the lightest grey that is ink.
    let ink = |&(dark, light): &(u8, u8)| match f32::from(light.saturating_sub(dark)) {
        range if range < FAINTEST * f32::from(light) + 4.0 => (u8::MAX, 0),
        range if is_light => (dark + (0.5 * range) as u8, u8::MAX),
        // Thin strokes never reach the full darkness of ink, so the threshold leans towards the paper.
        range => (Flat::UNSEEN + 1, dark + (0.58 * range) as u8),
    };
    let (mut runs, across) = (Vec::new(), flat.width.div_ceil(BLOCK));
    let (mut least, mut most) = (vec![[0; BLOCK]; across], vec![[0; BLOCK]; across]);
    let mut is_ink = vec![0_u8; (flat.width + 1).next_multiple_of(64)];
    for (y, row) in flat.grey.chunks(flat.width).enumerate() {
        if y % BLOCK == 0 {
            for (block, (low, high)) in extremes[y / BLOCK * across..][..across].iter().map(ink).enumerate() {
                (least[block], most[block]) = ([low; BLOCK], [high; BLOCK]);
            }
        }
        for (is_ink, grey, least, most) in izip!(&mut is_ink, row, least.as_flattened(), most.as_flattened()) {
            *is_ink = u8::from((least <= grey) & (grey <= most));
        }
        let edges = changes(&is_ink);
        runs.extend(edges.as_chunks().0.iter().map(|&[start, end]| Run { y, start, end }));
    }
    runs
}

/// The places at which a row of 0 and 1 differs from the place before. It is taken 64 at a time.
fn changes(row: &[u8]) -> Vec<usize> {
    // The product gathers the lowest bits of eight bytes in its highest byte.
    let packed = |&bytes: &[u8; 8]| u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let (mut changes, mut before) = (Vec::new(), 0);
    for (start, chunk) in (0..).step_by(64).zip(row.as_chunks::<64>().0) {
        let bits = chunk.as_chunks().0.iter().rev().fold(0, |bits, bytes| bits << 8 | packed(bytes));
        let mut differing = bits ^ (bits << 1 | before);
        while differing != 0 {
            changes.push(start + differing.trailing_zeros() as usize);
            differing &= differing - 1;
        }
        before = bits >> 63;
    }
    changes
}

fn blobs(runs: &[Run]) -> Vec<Blob> {
    let mut touching = Partition::new(runs.len());
    let mut above = 0;
    for (index, run) in runs.iter().enumerate() {
        while runs[above].y + 1 < run.y || (runs[above].y < run.y && runs[above].end < run.start) {
            above += 1;
        }
        for other in (above..index).take_while(|&other| runs[other].y < run.y && runs[other].start <= run.end) {
            touching.join(index, other);
        }
    }
    let blob = |members: Vec<usize>| {
        let runs: Vec<Run> = members.into_iter().map(|index| runs[index]).collect();
        let corners =
            |run: &Run| [(run.start, run.y), (run.end, run.y + 1)].map(|(x, y)| Point::new(x as f32, y as f32));
        Blob { bounds: Rect::around(runs.iter().flat_map(corners)), runs }
    };
    touching.groups().into_iter().map(blob).collect()
}

fn chain(mut blobs: Vec<Blob>, is_light: bool) -> Vec<Chain> {
    // Blur joins a word into one patch, but no word is as long as a printed rule.
    blobs.retain(|Blob { bounds, .. }| bounds.size().y < LETTER_HEIGHT.end && bounds.size().x < 14.0 * bounds.size().y);
    blobs.sort_by(|a, b| a.bounds.min.x.total_cmp(&b.bounds.min.x));
    let (mut open, mut closed) = (Vec::<Chain>::new(), Vec::new());
    for blob in blobs {
        closed
            .extend(open.extract_if(.., |chain| blob.bounds.min.x > chain.bounds.max.x + WIDEST_SPACE * chain.tallest));
        let fits = open.iter_mut().filter_map(|chain| Some((chain.fit(blob.bounds)?, chain)));
        let Rect { min, max } = blob.bounds;
        match fits.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, chain)) => chain.push(blob),
            None if LETTER_HEIGHT.contains(&(max.y - min.y)) => {
                let (band, tallest) = ((min.y, max.y), max.y - min.y);
                open.push(Chain {
                    bounds: blob.bounds,
                    blobs: vec![blob],
                    is_light,
                    band,
                    tallest,
                    letters: 1,
                    marks: 0,
                });
            }
            None => {}
        }
    }
    closed.extend(open);
    let mut closed = justified::join(closed);
    closed.retain(|chain| chain.bounds.size().x > 0.9 * chain.tallest && chain.blobs.len() > usize::from(is_light) * 3);
    closed
}

impl Piece for Chain {
    fn bounds(&self) -> Rect {
        self.bounds
    }

    fn size(&self) -> f32 {
        self.tallest
    }

    fn append(&mut self, right: Self) {
        (self.bounds, self.tallest) = (union(self.bounds, right.bounds), self.tallest.max(right.tallest));
        self.blobs.extend(right.blobs);
    }
}

impl Chain {
    /// How well a patch continues the chain, if at all. A chain that is already long wins a tie.
    fn fit(&self, Rect { min, max }: Rect) -> Option<f32> {
        let ((top, bottom), height) = (self.band, max.y - min.y);
        let overlap = max.y.min(bottom + 0.2 * self.tallest) - min.y.max(top - 0.2 * self.tallest);
        let is_level = overlap >= 0.55 * height.min(bottom - top) && height < 2.4 * (bottom - top);
        // A tall piece of the page's edge must not take the letters beside it for its punctuation.
        let is_mark = height < SMALL_MARK * (bottom - top);
        let takes_marks = self.marks < MOST_MARKS && (self.letters > 1 || height < LETTER_HEIGHT.start);
        (is_level && (takes_marks || !is_mark))
            .then(|| overlap / height.max(bottom - top) + 0.05 * self.blobs.len().min(10) as f32)
    }

    fn push(&mut self, blob: Blob) {
        let Rect { min, max } = blob.bounds;
        if max.y - min.y < SMALL_MARK * (self.band.1 - self.band.0) {
            self.marks += 1;
        } else {
            (self.letters, self.marks) = (self.letters + 1, 0);
            self.band = (0.7 * self.band.0 + 0.3 * min.y, 0.7 * self.band.1 + 0.3 * max.y);
            self.tallest = self.tallest.max(max.y - min.y).min(1.6 * (self.band.1 - self.band.0));
        }
        self.bounds = union(self.bounds, blob.bounds);
        self.blobs.push(blob);
    }
}
