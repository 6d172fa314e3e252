//! Tells print from handwriting with the whole board in view. The models judge each digit by its shape; but a
//! board's printed digits also share one ink, one height and one baseline, and mostly lie symmetrically.

use std::collections::BTreeMap;

use super::ink::{Look, look};
use super::twins::{self, Glyph, SURELY_PRINTED};
use super::{play::Opinions, rectify::Rectified};
use crate::puzzle::transcript::probability;
use crate::puzzle::transcript::{Drawing, Spot};

/// The summed log odds below which the digits that look written are taken for odd print.
const ANY_WRITING: f32 = 6.0;
/// The log odds that such a board adds against writing, in each cell.
const NO_WRITING: f32 = 5.0;
/// The most that likeness to the other digits, and that symmetry, can add in log odds.
const LIKENESS_WEIGHT: f32 = 7.0;
const SYMMETRY_WEIGHT: f32 = 2.5;
/// A neat hand can match a typeface, so a digit's shape gives no more log odds than these for print.
const MOST_FROM_SHAPE: f32 = 5.0;
/// A press does not change its ink for one digit, so unlikeness to the print can add more.
const UNLIKE_PRINT: f32 = 9.0;
/// Fewer printed digits than this do not show what the print looks like.
const FEW_GIVENS: usize = 14;
/// The log odds that a digit on such a board gains by looking like the rest of the writing.
const USUAL_WRITING: f32 = 2.5;
/// The most that likeness to its few printed digits can add or take away.
const MOST_FROM_PRINT: f32 = 4.0;
/// A grid with more than this share of its cells printed is a solution.
pub(super) const NEARLY_FULL: f32 = 0.88;
/// The least spread of each feature of a `Look` among printed digits. Handwriting is given twice as much.
const LEAST_SPREAD: Look = [0.04, 0.04, 0.12, 0.025, 0.018, 0.08];

/// The probability that a digit at each spot is handwritten.
pub(super) fn written_shares(drawing: &Drawing, opinions: &Opinions, flat: &Rectified) -> BTreeMap<Spot, f32> {
    let sites = opinions.sites;
    let mut odds: BTreeMap<Spot, f32> = drawing.spots().map(|spot| (spot, opinions.written(spot))).collect();
    let is_inked = |&spot: &Spot| {
        drawing.has_cell(spot) && sites.at(spot, "digit").of("blank") < 0.5 && opinions.has_digit(spot) > 0.5
    };
    let inked: Vec<Spot> = drawing.spots().filter(is_inked).collect();
    let looks: Vec<Look> = inked.iter().map(|&spot| look(flat, spot)).collect();
    let digit = |spot| sites.at(spot, "digit").iter().max_by(|a, b| a.1.total_cmp(&b.1)).map_or("", |(class, _)| class);
    let glyphs: Vec<Glyph> = inked.iter().map(|&spot| Glyph::of(flat, spot, digit(spot))).collect();
    let mut by_shape: Vec<f32> = inked.iter().map(|spot| odds[spot]).collect();
    let has_little_print = |odds: &[f32]| odds.iter().filter(|&&odds| odds < SURELY_PRINTED).count() < FEW_GIVENS;
    if has_little_print(&by_shape) && !sites.has_cages(drawing) {
        // The typeface may imitate handwriting, but no hand repeats itself exactly.
        let copies = twins::exact_copies(&glyphs);
        if copies.len() >= FEW_GIVENS {
            copies.into_iter().for_each(|index| by_shape[index] = -NO_WRITING);
        }
    }
    let with_twins = |known: &[f32]| -> Vec<f32> {
        let is_clear = |spot: &Spot| sites.at(*spot, "sum").of("no") > 0.5 && sites.at(*spot, "shape").of("none") > 0.5;
        let twins = twins::evidence(&glyphs, known)
            .into_iter()
            .zip(&inked)
            .map(|(twin, spot)| if is_clear(spot) { twin } else { twin.min(0.0) });
        by_shape.iter().zip(twins).map(|(shape, twin)| shape.max(-MOST_FROM_SHAPE) + twin).collect()
    };
    let first = with_twins(&by_shape);
    // A line through a printed digit also spoils its likeness, so that alone must show in several digits.
    let evidence = |odds: &[f32], most: f32| odds.iter().map(|odds| (odds - 1.0).clamp(0.0, most)).sum::<f32>();
    let is_solution = by_shape.iter().filter(|&&odds| odds < 0.0).count() as f32 > NEARLY_FULL * odds.len() as f32;
    if is_solution || evidence(&by_shape, f32::MAX).max(evidence(&first, ANY_WRITING / 2.5)) < ANY_WRITING {
        odds.extend(inked.iter().copied().zip(first));
        // Beside pencil marks, a lone entry is no surprise.
        let is_pencilled = !is_solution && opinions.has_pencil_marks(drawing);
        let unlikely = odds.iter_mut().filter(|(spot, _)| !is_pencilled || !inked.contains(spot));
        unlikely.for_each(|(_, odds)| *odds = (*odds - NO_WRITING).min(0.0));
    } else if sites.has_cages(drawing) && has_little_print(&by_shape) {
        odds.extend(inked.into_iter().zip(among_writing(&by_shape, &looks)));
    } else {
        let second = with_twins(&with_likeness(&first, &looks));
        let mut refined: BTreeMap<Spot, f32> = inked.into_iter().zip(with_likeness(&second, &looks)).collect();
        add_symmetry(&mut refined, Spot::new(flat.rows as i32 - 3, flat.cols as i32 - 3));
        odds.extend(refined);
    }
    odds.into_iter().map(|(spot, odds)| (spot, probability(odds))).collect()
}

/// Fits one cluster of looks to the print and one to the writing, and lets each digit's look add to its log odds.
fn with_likeness(by_shape: &[f32], looks: &[Look]) -> Vec<f32> {
    let mut odds = by_shape.to_vec();
    for _ in 0..4 {
        let weights = |sign: f32| odds.iter().map(|odds| probability(sign * 2.0 * odds)).collect::<Vec<_>>();
        let (print, writing) = (Cluster::fit(looks, &weights(-1.0), 1.0), Cluster::fit(looks, &weights(1.0), 2.0));
        let likeness =
            |look: &Look| (writing.log_density(look) - print.log_density(look)).clamp(-LIKENESS_WEIGHT, UNLIKE_PRINT);
        odds = by_shape.iter().zip(looks).map(|(shape, look)| shape + likeness(look)).collect();
    }
    odds
}

/// A killer has few givens or none, so a cluster fitted to its print would settle on the neatest writing instead.
/// Here a digit is written unless it stands out from the writing, or looks like another that seems printed.
fn among_writing(by_shape: &[f32], looks: &[Look]) -> Vec<f32> {
    let weights: Vec<f32> = by_shape.iter().map(|&odds| probability(2.0 * odds)).collect();
    let writing = Cluster::fit(looks, &weights, 1.0);
    let densities: Vec<f32> = looks.iter().map(|look| writing.log_density(look)).collect();
    let usual = densities.iter().zip(&weights).map(|(density, weight)| density * weight).sum::<f32>()
        / weights.iter().sum::<f32>().max(1e-6);
    let likeness = |density: f32| (USUAL_WRITING + (density - usual) / 2.0).max(-LIKENESS_WEIGHT);
    let odds: Vec<f32> = by_shape.iter().zip(&densities).map(|(shape, &density)| shape + likeness(density)).collect();
    let with_print = |i: usize| {
        // Half a digit's worth of the writing's own density stands in where no other digit seems printed.
        let (mut density, mut total) = (densities[i].exp() / 2.0, 0.5);
        for other in (0..looks.len()).filter(|&other| other != i) {
            let around = Cluster { mean: looks[other], spread: LEAST_SPREAD.map(|spread| 1.4 * spread) };
            let weight = probability(-2.0 * odds[other]);
            (density, total) = (density + weight * around.log_density(&looks[i]).exp(), total + weight);
        }
        odds[i] + (densities[i] - (density / total).ln()).clamp(-MOST_FROM_PRINT, MOST_FROM_PRINT)
    };
    (0..looks.len()).map(with_print).collect()
}

struct Cluster {
    mean: Look,
    spread: Look,
}

impl Cluster {
    fn fit(looks: &[Look], weights: &[f32], looseness: f32) -> Self {
        let total = weights.iter().sum::<f32>().max(1e-6);
        let average = |value: &dyn Fn(&Look) -> f32| {
            looks.iter().zip(weights).map(|(look, w)| w * value(look)).sum::<f32>() / total
        };
        let mean: Look = std::array::from_fn(|i| average(&|look| look[i]));
        let spread = std::array::from_fn(|i| {
            average(&|look| (look[i] - mean[i]).powi(2)).sqrt().max(looseness * LEAST_SPREAD[i])
        });
        Self { mean, spread }
    }

    /// With heavy tails, since a smudge can spoil any one feature.
    fn log_density(&self, look: &Look) -> f32 {
        let feature =
            |i: usize| -self.spread[i].ln() - 2.5 * (((look[i] - self.mean[i]) / self.spread[i]).powi(2) / 4.0).ln_1p();
        (0..look.len()).map(feature).sum()
    }
}

/// If nearly all the givens have a partner half a turn away, each digit is probably what its partner is.
fn add_symmetry(odds: &mut BTreeMap<Spot, f32>, last: Spot) {
    let before = odds.clone();
    let partner =
        |spot: &Spot| before.get(&Spot::new(last.row - spot.row, last.col - spot.col)).copied().unwrap_or(f32::MAX);
    let givens: Vec<_> = before.iter().filter(|(_, odds)| **odds < 0.0).map(|(spot, _)| spot).collect();
    if givens.len() >= 16 && 100 * givens.iter().filter(|spot| partner(spot) < 0.0).count() >= 85 * givens.len() {
        odds.iter_mut().for_each(|(spot, odds)| *odds += partner(spot).clamp(-SYMMETRY_WEIGHT, SYMMETRY_WEIGHT));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_a_killer_only_the_digit_that_stands_out_is_printed() {
        let (black, blue) = ([0.0, 0.0, 0.0, 0.5, 0.16, 1.0], [0.0, 0.5, -0.3, 0.5, 0.16, 1.0]);
        let odds = among_writing(&[5.0, 4.0, 6.0, -1.5, -1.5], &[blue, blue, blue, blue, black]);
        assert_eq!(odds.iter().map(|&odds| odds > 0.0).collect::<Vec<_>>(), [true, true, true, true, false]);
    }

    #[test]
    fn a_neat_digit_in_the_solvers_blue_ink_is_written() {
        let (black, blue) = ([0.0, 0.0, 0.0, 0.5, 0.16, 1.0], [0.0, 0.5, -0.3, 0.5, 0.16, 1.0]);
        let odds = with_likeness(&[-6.0, -5.0, 1.0, 6.0, 5.0, -1.0], &[black, black, black, blue, blue, blue]);
        assert_eq!(odds.iter().map(|&odds| odds > 0.0).collect::<Vec<_>>(), [false, false, false, true, true, true]);
    }
}
