//! Two printed sevens are twins, pixel for pixel. A written seven is like neither.

use super::rectify::Rectified;
use crate::input::geometry::Point;
use crate::puzzle::transcript::Spot;
use crate::vision::alphabet::CELL_PIXELS;

/// A digit this many times as far from its twin as printed digits are is as likely written as printed.
const EVEN_ODDS_RATIO: f32 = 2.4;
/// Log odds for each factor of e in that ratio, and the most that they come to either way.
const SLOPE: f32 = 4.0;
const MOST_EVIDENCE: f32 = 5.0;
/// Print is never more alike than this, once it is resampled.
const LEAST_DISTANCE: f32 = 0.025;
/// The log odds of being written below which a digit can stand as a printed twin.
pub(super) const SURELY_PRINTED: f32 = -2.0;

/// A digit's ink, centred, with a length of 1.
pub(super) struct Glyph {
    digit: &'static str,
    ink: Vec<f32>,
}

impl Glyph {
    pub fn of(flat: &Rectified, spot: Spot, digit: &'static str) -> Self {
        let side = CELL_PIXELS;
        let inner = side / 8..side - side / 8;
        let paper = flat.median(spot, inner.clone(), inner.clone())[1];
        let cell = flat.at(spot);
        let (mut inks, mut peak, mut moments, mut total) = (vec![0.0; side * side], 0.0_f32, Point::default(), 1e-6);
        for (y, x) in inner.clone().flat_map(|y| inner.clone().map(move |x| (y, x))) {
            let ink = cell[y * side + x].map_or(0.0, |ink| (ink[1] - paper).max(0.0));
            (inks[y * side + x], peak) = (ink, peak.max(ink));
            (moments, total) = (moments + Point::new(x as f32, y as f32) * ink.powi(3), total + ink.powi(3));
        }
        let shift = moments * (1.0 / total) - Point::new(0.5, 0.5) * side as f32;
        let (left, top) = (shift.x.floor(), shift.y.floor());
        let (across, down) = (shift.x - left, shift.y - top);
        let at = |x: i32, y: i32| {
            let is_inside = (0..side as i32).contains(&x) && (0..side as i32).contains(&y);
            if is_inside { inks[y as usize * side + x as usize] } else { 0.0 }
        };
        let mut ink = Vec::with_capacity(side * side);
        for y in (top as i32..).take(side) {
            let along = |x: i32, y: i32| at(x, y) * (1.0 - across) + at(x + 1, y) * across;
            let moved = |x: i32| along(x, y) * (1.0 - down) + along(x, y + 1) * down;
            // Dropping the faintest ink drops the halo of the grid's lines.
            ink.extend((left as i32..).take(side).map(|x| (moved(x) - 0.25 * peak).max(0.0)));
        }
        let length = ink.iter().map(|ink| ink * ink).sum::<f32>().sqrt().max(1e-6);
        Self { digit, ink: ink.into_iter().map(|ink| ink / length).collect() }
    }

    fn distance(&self, other: &Self) -> f32 {
        1.0 - self.ink.iter().zip(&other.ink).map(|(a, b)| a * b).sum::<f32>()
    }
}

/// The places of the glyphs that have a twin as close as only print has.
pub(super) fn exact_copies(glyphs: &[Glyph]) -> Vec<usize> {
    let is_copy = |i: usize, j: usize| {
        i != j
            && glyphs[i].digit == glyphs[j].digit
            && glyphs[i].distance(&glyphs[j]) < EVEN_ODDS_RATIO * LEAST_DISTANCE
    };
    (0..glyphs.len()).filter(|&i| (0..glyphs.len()).any(|j| is_copy(i, j))).collect()
}

/// What each glyph's distance from its printed twins adds to its log odds of being written.
pub(super) fn evidence(glyphs: &[Glyph], odds: &[f32]) -> Vec<f32> {
    let from_twins = |i: usize| {
        let twins =
            (0..glyphs.len()).filter(|&j| j != i && odds[j] < SURELY_PRINTED && glyphs[j].digit == glyphs[i].digit);
        let mut distances: Vec<f32> = twins.map(|j| glyphs[i].distance(&glyphs[j])).collect();
        distances.sort_by(f32::total_cmp);
        // The median, since a neat hand makes near twins of its own.
        distances.get(distances.len().saturating_sub(1) / 2).copied()
    };
    let distances: Vec<Option<f32>> = (0..glyphs.len()).map(from_twins).collect();
    let mut printed: Vec<f32> =
        distances.iter().zip(odds).filter_map(|(distance, &odds)| distance.filter(|_| odds < SURELY_PRINTED)).collect();
    printed.sort_by(f32::total_cmp);
    let usual = printed.get(printed.len() / 2).map_or(1.0, |usual| usual.max(LEAST_DISTANCE));
    let weigh = |distance: f32| {
        (SLOPE * (distance.max(1e-4) / usual / EVEN_ODDS_RATIO).ln()).clamp(-MOST_EVIDENCE, MOST_EVIDENCE)
    };
    distances.into_iter().map(|distance| distance.filter(|_| printed.len() >= 8).map_or(0.0, weigh)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seven_unlike_the_printed_ones_is_written() {
        let glyph = |ink: [f32; 2]| Glyph { digit: "7", ink: ink.to_vec() };
        let glyphs: Vec<_> = [[1.0, 0.0]; 9].into_iter().chain([[0.8, 0.6]]).map(glyph).collect();
        let found = evidence(&glyphs, &[-3.0; 10]);
        assert!(found[0] < 0.0 && found[9] > 3.0);
    }
}
