//! Small numbers and signs, cut from the picture's own pixels and read by the `strings` model.

use image::RgbImage;
use ndarray::Array2;

use crate::Error;
use crate::input::geometry::{Point, Rect};
use crate::puzzle::transcript::Spot;
use crate::vision::alphabet::ALPHABET;
use crate::vision::lattice::Board;
use crate::vision::{Network, model, quantile, resample};

/// How many readings of one string are kept.
const BEAM: usize = 12;
const PAPER_QUANTILE: f32 = 0.75;

pub(super) fn network() -> Network {
    let side = ALPHABET.strings.pixels;
    Network::new(model!("strings"), [1, side, side])
}

pub(super) struct StringReader<'a> {
    pub network: &'a Network,
    pub image: &'a RgbImage,
    pub board: &'a Board,
    pub is_light_on_dark: bool,
    /// In cell widths from the board's top left. What lies outside is taken for paper.
    pub within: Option<Rect>,
}

impl StringReader<'_> {
    /// The likeliest strings in the named crop of a spot, with their probabilities.
    pub fn read(&self, crop: &str, spot: Spot) -> Result<Vec<(String, f32)>, Error> {
        read_crop(self.network, &self.cut(crop, spot))
    }

    /// The crop for a clue on that side of the board: a close one, unless there is ink beyond it.
    pub fn margin_crop(&self, side: &str, spot: Spot) -> String {
        let (near, pixels) = (format!("{side}_near"), ALPHABET.strings.pixels);
        let ([left, top, right, bottom], close) = (ALPHABET.strings.crops[side], ALPHABET.strings.crops[&near]);
        let (mut inner, mut outer) = (Vec::new(), Vec::new());
        for ((row, column), &ink) in self.cut(side, spot).indexed_iter() {
            let [across, down] = [column, row].map(|at| (at as f32 + 0.5) / pixels as f32);
            let (x, y) = (left + across * (right - left), top + down * (bottom - top));
            let is_close = (close[0]..close[2]).contains(&x) && (close[1]..close[3]).contains(&y);
            if is_close { &mut inner } else { &mut outer }.push(ink);
        }
        let range = |inks: &[f32]| {
            inks.iter().copied().fold(f32::MIN, f32::max) - inks.iter().copied().fold(f32::MAX, f32::min)
        };
        if range(&outer) < 0.3 * range(&inner) { near } else { side.into() }
    }

    fn cut(&self, crop: &str, spot: Spot) -> Array2<f32> {
        let side = ALPHABET.strings.pixels;
        let [left, top, right, bottom] = ALPHABET.strings.crops[crop];
        let (x, y) = (spot.col as f32, spot.row as f32);
        let area = [x + left, y + top, x + right, y + bottom];
        let pixels = resample::flattened(self.image, &self.board.quad(area), side);
        let greys = Array2::from_shape_fn((side, side), |(y, x)| {
            let grey = pixels[y * side + x]?.iter().sum::<f32>() / 3.0;
            let at = Point::new(area[0], area[1])
                + Point::new(x as f32 * (right - left), y as f32 * (bottom - top)) * (1.0 / side as f32);
            let is_within = self.within.is_none_or(|within| within.contains(at));
            is_within.then_some(if self.is_light_on_dark { 255.0 - grey } else { grey })
        });
        let seen: Vec<f32> = greys.iter().flatten().copied().collect();
        let paper = if seen.len() < greys.len() { quantile(&seen, PAPER_QUANTILE) } else { 0.0 };
        levelled(&greys.mapv(|grey| grey.unwrap_or(paper)))
    }
}

pub(super) fn read_crop(network: &Network, levels: &Array2<f32>) -> Result<Vec<(String, f32)>, Error> {
    Ok(ranked(&network.run(levels.view())?, &ALPHABET.strings.characters))
}

/// The same as `string_levels` in `models/training/levels.py`.
pub(super) fn levelled(greys: &Array2<f32>) -> Array2<f32> {
    let mean = greys.iter().sum::<f32>() / greys.len() as f32;
    let spread = (greys.iter().map(|grey| (grey - mean).powi(2)).sum::<f32>() / greys.len() as f32).sqrt();
    greys.mapv(|grey| (mean - grey) / (2.0 * spread + 8.0))
}

/// `scores` has a row for each slot, with the log probability of each character and then that of the text having ended.
fn ranked(scores: &Array2<f32>, characters: &str) -> Vec<(String, f32)> {
    let mut beam = vec![(String::new(), 0.0)];
    for (slot, scores) in scores.rows().into_iter().enumerate() {
        // Each is a text of the beam, and the letter that it goes on with.
        let mut next = Vec::new();
        for (text, score) in &beam {
            if text.len() == slot {
                next.extend(characters.chars().zip(scores).map(|(letter, own)| (text, Some(letter), score + own)));
            }
            next.push((text, None, score + scores[characters.len()]));
        }
        next.sort_by(|a, b| b.2.total_cmp(&a.2));
        let kept = next.into_iter().take(BEAM);
        beam = kept.map(|(text, letter, score)| (text.chars().chain(letter).collect(), score)).collect();
    }
    beam.into_iter().map(|(text, score): (String, f32)| (text, score.exp())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_does_not_go_on_after_its_end() {
        let scores = ndarray::array![[0.2, 0.1, 0.7], [0.05, 0.9, 0.05]].mapv(f32::ln);
        let texts: Vec<_> = ranked(&scores, "12").into_iter().map(|(text, _)| text).collect();
        assert_eq!(texts[..3], ["12", "22", ""]);
    }
}
