//! A board and its margin, flattened cell by cell and brought to the contrast that the `sites` model knows.

use std::ops::Range;

use image::{GrayImage, Rgb, RgbImage};
use imageproc::morphology::{Mask, grayscale_close};

use crate::input::geometry::Point;
use crate::puzzle::transcript::{Pair, Spot};
use crate::vision::alphabet::CELL_PIXELS;
use crate::vision::lattice::Board;
use crate::vision::{quantile, resample};

/// The share of a board's pixels that are no brighter than its paper, and no darker than its ink.
const PAPER_QUANTILE: f32 = 0.85;
pub(super) const INK_QUANTILE: f32 = 0.99;
/// Keeps the noise of an empty area from being stretched into marks.
pub(super) const LEAST_CONTRAST: f32 = 0.2;

/// Paper darker than this share of the brightest is in deep shadow: printed shading is lighter.
const DEEP_SHADOW: f32 = 0.6;
/// Darker still than this share, it is ink.
const DEEPEST_SHADOW: f32 = 0.13;
/// Solid ink, on the scale from paper to the darkest ink.
const BLACK: f32 = 0.85;
/// Paper varies by less than this.
const CLEAN: f32 = 0.15;

pub(super) struct Rectified {
    /// In cells, with the margin.
    pub rows: usize,
    pub cols: usize,
    pub is_light_on_dark: bool,
    /// The share of the paper's light that the darkest ink takes away.
    contrast: f32,
    /// Cell after cell; 0 is paper and 1 the darkest ink. `None` lies outside the picture.
    pixels: Vec<Option<[f32; 3]>>,
}

/// The share of the paper's light that is taken away.
#[inline]
pub(super) fn darkness(rgb: [f32; 3], paper: [f32; 3]) -> [f32; 3] {
    [1.0 - rgb[0] / paper[0], 1.0 - rgb[1] / paper[1], 1.0 - rgb[2] / paper[2]]
}

impl Rectified {
    pub fn of(image: &RgbImage, board: &Board) -> Self {
        Self::with_margin_at(image, board, 0.0)
    }

    /// With the margin taken from `distance` cells further out.
    pub fn with_margin_at(image: &RgbImage, board: &Board, distance: f32) -> Self {
        let moved =
            |at: i32, limit: usize| at as f32 + distance * f32::from(i8::from(at >= limit as i32) - i8::from(at < 0));
        let side = CELL_PIXELS;
        let (rows, cols) = (board.rows + 2, board.cols + 2);
        let mut pixels = vec![None; rows * cols * side * side];
        for (spot, cell) in Spot::all(board.rows, board.cols, 1).zip(pixels.chunks_mut(side * side)) {
            let quad = board.cell_at(moved(spot.col, board.cols), moved(spot.row, board.rows));
            resample::flatten(image, &quad, side, cell);
        }
        Self::levelled(rows, cols, pixels)
    }

    /// The same as `ink_levels` in `models/training/levels.py`, which never sees light ink.
    pub fn levelled(rows: usize, cols: usize, pixels: Vec<Option<[f32; 3]>>) -> Self {
        let mut flat = Self { rows, cols, is_light_on_dark: false, contrast: 1.0, pixels };
        flat.is_light_on_dark = flat.has_light_ink();
        if flat.is_light_on_dark {
            flat.pixels.iter_mut().flatten().for_each(|rgb| *rgb = rgb.map(|value| 255.0 - value));
        }
        flat.lift_shadows();
        flat.stretch();
        flat
    }

    /// The pixels of one cell, counted from the margin's top left.
    pub fn cell(&self, row: usize, col: usize) -> &[Option<[f32; 3]>] {
        let area = CELL_PIXELS.pow(2);
        &self.pixels[(row * self.cols + col) * area..][..area]
    }

    /// The pixels of a cell of the board or of its margin.
    pub fn at(&self, spot: Spot) -> &[Option<[f32; 3]>] {
        self.cell((spot.row + 1) as usize, (spot.col + 1) as usize)
    }

    /// The ink at a point, in cell widths from the board's top left. `None` beyond the margin or the picture.
    pub fn ink_at(&self, Point { x, y }: Point) -> Option<[f32; 3]> {
        let side = CELL_PIXELS;
        let [x, y] = [x, y].map(|at| (at + 1.0) * side as f32 - 0.5);
        if x < 0.0 || y < 0.0 || x as usize + 1 >= self.cols * side || y as usize + 1 >= self.rows * side {
            return None;
        }
        // Between pixels, or a slanted line would measure a pixel thinner than it is.
        let pixel = |x: usize, y: usize| self.cell(y / side, x / side)[y % side * side + x % side];
        let mix = |a: [f32; 3], b: [f32; 3], share: f32| {
            [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share]
        };
        let along = |y: usize| Some(mix(pixel(x as usize, y)?, pixel(x as usize + 1, y)?, x.fract()));
        Some(mix(along(y as usize)?, along(y as usize + 1)?, y.fract()))
    }

    /// The colour that an ink would have on white paper.
    pub fn colour_of(&self, ink: [f32; 3]) -> [u8; 3] {
        let light = ink.map(|ink| (1.0 - ink * self.contrast).clamp(0.0, 1.0));
        // Inverting a dark page has also swapped each hue for its opposite.
        let span = light.into_iter().fold(1.0, f32::min) + light.into_iter().fold(0.0, f32::max);
        light.map(|light| (255.0 * if self.is_light_on_dark { span - light } else { light }).round() as u8)
    }

    /// The median ink in a part of a cell, given as ranges of its pixels across and down.
    pub fn median(&self, spot: Spot, across: Range<usize>, down: Range<usize>) -> [f32; 3] {
        let (cell, side) = (self.at(spot), CELL_PIXELS);
        let (mut channels, mut count) = ([[0.0; CELL_PIXELS * CELL_PIXELS / 4]; 3], 0);
        for y in down.step_by(2) {
            for ink in cell[y * side..][across.clone()].iter().step_by(2).flatten() {
                channels.iter_mut().zip(ink).for_each(|(values, &value)| values[count] = value);
                count += 1;
            }
        }
        [0, 1, 2].map(|channel| quantile(&channels[channel][..count], 0.5))
    }

    /// Whether one of two neighbouring cells has no ink next to the middle of the line between them.
    pub fn has_clean_side(&self, [first, second]: Pair) -> bool {
        let side = CELL_PIXELS;
        let is_clean = |spot: Spot, across: Range<usize>| {
            let cell = self.at(spot);
            let index = |across: usize, along: usize| {
                if first.row == second.row { along * side + across } else { across * side + along }
            };
            let inks =
                across.flat_map(|across| (side / 4..side * 3 / 4).filter_map(move |along| cell[index(across, along)]));
            let greens = inks.map(|ink| ink[1]);
            greens.clone().fold(f32::MIN, f32::max) - greens.fold(f32::MAX, f32::min) < CLEAN
        };
        is_clean(first, side - side / 5..side - side / 10) || is_clean(second, side / 10..side / 5)
    }

    /// The range of tones in the middle of a cell, in blocks of pixels so that halftone evens out.
    pub fn middle_contrast(&self, spot: Spot) -> f32 {
        let (cell, side) = (self.at(spot), CELL_PIXELS);
        let block = |i: usize| {
            let (left, top) = (side / 4 + i % 4 * side / 8, side / 4 + i / 4 * side / 8);
            let inks = (0..side * side / 64).map(|at| cell[(top + at / (side / 8)) * side + left + at % (side / 8)]);
            inks.map(|ink| ink.map_or(0.0, |ink| ink[1])).sum::<f32>() / (side * side / 64) as f32
        };
        let inks: [f32; 16] = std::array::from_fn(block);
        inks.into_iter().fold(f32::MIN, f32::max) - inks.into_iter().fold(f32::MAX, f32::min)
    }

    /// Whether a cell is filled with ink, as the gaps between overlapping grids may be.
    pub fn is_black(&self, spot: Spot) -> bool {
        let side = CELL_PIXELS;
        let cell = self.at(spot);
        cell.iter().filter(|ink| ink.is_some_and(|ink| ink[1] > BLACK)).count() > side * side * 9 / 10
    }

    pub fn picture(&self) -> RgbImage {
        let side = CELL_PIXELS;
        RgbImage::from_fn((self.cols * side) as u32, (self.rows * side) as u32, |x, y| {
            let (x, y) = (x as usize, y as usize);
            let ink = self.cell(y / side, x / side)[y % side * side + x % side].unwrap_or_default();
            Rgb(ink.map(|ink| (240.0 - 230.0 * ink) as u8))
        })
    }

    /// Some pixels of each cell of the board proper. The step is prime, so that it does not keep to a few columns.
    fn samples(&self) -> impl Iterator<Item = Vec<[f32; 3]>> {
        let cells = (1..self.rows - 1).flat_map(|row| (1..self.cols - 1).map(move |col| (row, col)));
        cells.map(|(row, col)| {
            let cell = self.cell(row, col);
            let mut sample = Vec::with_capacity(cell.len().div_ceil(7));
            sample.extend(cell.chunks(7).filter_map(|pixels| pixels[0]));
            sample
        })
    }

    /// Ink is the rarer tone of a cell, so it lies on the side to which the cell's mean leans from its median.
    fn has_light_ink(&self) -> bool {
        let lean = |sample: Vec<[f32; 3]>| {
            let greys: Vec<f32> = sample.into_iter().map(resample::luma).collect();
            let median = quantile(&greys, 0.5);
            greys.iter().map(|grey| (grey - median) * (grey - median).abs()).sum::<f32>()
        };
        self.samples().map(lean).sum::<f32>() > 0.0
    }

    /// Brightens what lies in deep shadow, by a gain that runs smoothly from cell to cell and so adds no steps.
    fn lift_shadows(&mut self) {
        let (rows, cols, side) = (self.rows - 2, self.cols - 2, CELL_PIXELS);
        let paper = |sample: Vec<[f32; 3]>| quantile(&sample.into_iter().map(resample::luma).collect::<Vec<_>>(), 0.7);
        let mut papers = GrayImage::new(cols as u32, rows as u32);
        papers.iter_mut().zip(self.samples()).for_each(|(level, sample)| *level = paper(sample).round() as u8);
        // Closing the map drops dark cells that stand alone, such as holes, and keeps a shadow's outline.
        let lit: Vec<f32> = grayscale_close(&papers, &Mask::square(1)).iter().map(|&level| level.into()).collect();
        let brightest = quantile(&lit, PAPER_QUANTILE).max(1.0);
        let gain = |level: &f32| {
            if *level < DEEPEST_SHADOW * brightest { 1.0 } else { (DEEP_SHADOW * brightest / level).max(1.0) }
        };
        let gains: Vec<f32> = lit.iter().map(gain).collect();
        if gains.iter().all(|&gain| gain == 1.0) {
            return;
        }
        let between = |pixel: usize, limit: usize| {
            let at = ((pixel as f32 + 0.5) / side as f32 - 1.5).clamp(0.0, (limit - 1) as f32);
            (at as usize, (at as usize + 1).min(limit - 1), at.fract())
        };
        let columns: Vec<_> = (0..self.cols * side).map(|x| between(x, cols)).collect();
        for (i, line) in self.pixels.chunks_mut(side).enumerate() {
            let (top, bottom, down) = between(i / side / self.cols * side + i % side, rows);
            for (rgb, &(left, right, across)) in line.iter_mut().zip(&columns[i / side % self.cols * side..]) {
                let along = |row: usize| gains[row * cols + left] * (1.0 - across) + gains[row * cols + right] * across;
                let gain = along(top) * (1.0 - down) + along(bottom) * down;
                rgb.iter_mut().flatten().for_each(|value| *value *= gain);
            }
        }
    }

    fn stretch(&mut self) {
        let sample: Vec<[f32; 3]> = self.samples().flatten().collect();
        let level =
            |channel: usize| quantile(&sample.iter().map(|rgb| rgb[channel]).collect::<Vec<_>>(), PAPER_QUANTILE);
        let paper = [0, 1, 2].map(|channel| level(channel).max(16.0));
        let inks: Vec<f32> = sample.iter().map(|&rgb| darkness(rgb, paper).iter().sum::<f32>() / 3.0).collect();
        let contrast = quantile(&inks, INK_QUANTILE).max(LEAST_CONTRAST);
        self.contrast = contrast;
        let gains = paper.map(|paper| 1.0 / (paper * contrast));
        for rgb in self.pixels.iter_mut().flatten() {
            let ink = |channel: usize| ((paper[channel] - rgb[channel]) * gains[channel]).clamp(-1.0, 2.0);
            *rgb = [ink(0), ink(1), ink(2)];
        }
    }
}
