//! Runs the models that take a strip of colour crops from one board, and judge each beside the others.

use std::collections::BTreeMap;

use image::RgbImage;
use ndarray::Array2;

use super::rectify::{INK_QUANTILE, LEAST_CONTRAST, darkness};
use crate::Error;
use crate::puzzle::transcript::Spot;
use crate::vision::alphabet::Strip;
use crate::vision::lattice::Board;
use crate::vision::{Model, Network, quantile, resample};

/// The share of a crop's pixels that are no brighter than its paper.
const PAPER_QUANTILE: f32 = 0.7;
const SAMPLE_STEP: usize = 7;

/// Row after row. `None` lies outside the picture.
type Crop = Vec<Option<[f32; 3]>>;

pub(super) fn network(model: Model, strip: &Strip) -> Network {
    Network::new(model, [3, strip.cells * strip.height, strip.width])
}

pub(super) struct StripReader<'a> {
    pub image: &'a RgbImage,
    pub board: &'a Board,
    pub is_light_on_dark: bool,
}

impl StripReader<'_> {
    /// The model's outputs for each spot. Every strip gets its share of each part of the board.
    pub fn read(&self, network: &Network, strip: &Strip, spots: &[Spot]) -> Result<BTreeMap<Spot, Vec<f32>>, Error> {
        let crops: Vec<Crop> = spots.iter().map(|&spot| self.cut(strip, spot)).collect();
        let (levels, count) = (levelled(&crops), spots.len().div_ceil(strip.cells));
        let mut outputs = BTreeMap::new();
        for first in 0..count {
            let own = (first..spots.len()).step_by(count);
            let places: Vec<usize> = own.clone().chain((0..spots.len()).rev().cycle()).take(strip.cells).collect();
            let scores: Array2<f32> = network.run_on(|mut input| {
                for (channel, mut plane) in input.outer_iter_mut().enumerate() {
                    let crops = plane.as_slice_mut().unwrap_or_default().chunks_exact_mut(strip.width * strip.height);
                    for (crop, &place) in crops.zip(&places) {
                        crop.iter_mut().zip(&levels[place]).for_each(|(value, ink)| *value = ink[channel]);
                    }
                }
            })?;
            outputs.extend(own.zip(scores.rows()).map(|(place, row)| (spots[place], row.to_vec())));
        }
        Ok(outputs)
    }

    fn cut(&self, &Strip { width, height, crop: [left, top, right, bottom], .. }: &Strip, spot: Spot) -> Crop {
        // Flattening gives a square, of which a low crop is the upper part.
        let (x, y, bottom) = (spot.col as f32, spot.row as f32, top + (bottom - top) * width as f32 / height as f32);
        let mut crop = vec![None; width * height];
        resample::flatten(self.image, &self.board.quad([x + left, y + top, x + right, y + bottom]), width, &mut crop);
        if self.is_light_on_dark {
            // A dark page is turned light, and its hues stay: an app's entries are blue in either.
            for rgb in crop.iter_mut().flatten() {
                let span = rgb.iter().copied().fold(0.0, f32::max) + rgb.iter().copied().fold(255.0, f32::min);
                *rgb = rgb.map(|value| value + 255.0 - span);
            }
        }
        crop
    }
}

/// The same as `strip_levels` in `models/training/levels.py`.
pub(super) fn levelled(crops: &[Crop]) -> Vec<Vec<[f32; 3]>> {
    let inks_of = |crop: &Crop| {
        let channel =
            |channel: usize| crop.iter().step_by(SAMPLE_STEP).flatten().map(|rgb| rgb[channel]).collect::<Vec<_>>();
        let paper = [0, 1, 2].map(|index| quantile(&channel(index), PAPER_QUANTILE).max(16.0));
        crop.iter().map(|rgb| rgb.map_or([0.0; 3], |rgb| darkness(rgb, paper))).collect()
    };
    let mut inks: Vec<Vec<[f32; 3]>> = crops.iter().map(inks_of).collect();
    let sample = inks.iter().flat_map(|crop| crop.iter().step_by(SAMPLE_STEP)).map(|ink| ink.iter().sum::<f32>() / 3.0);
    let contrast = quantile(&sample.collect::<Vec<_>>(), INK_QUANTILE).max(LEAST_CONTRAST);
    for crop in &mut inks {
        crop.as_flattened_mut().iter_mut().for_each(|ink| *ink = (*ink / contrast).clamp(-1.0, 2.0));
    }
    inks
}
