//! Tells the digits that a player has typed into an app from its givens: by colour, by weight, or by the cell's tint.

use super::ink::{DARKNESS, Look, WIDTH, look};
use super::{play::Opinions, rectify::Rectified};
use crate::puzzle::Symbol;
use crate::puzzle::transcript::{Drawing, Mark, Site, Spot};
use crate::vision::{alphabet::CELL_PIXELS, lattice::Board};

/// The least gap in colourfulness between two inks. The plainer must be less colourful than this, too.
const INK_GAP: f32 = 0.25;
/// The log odds that half of the digits which seem typed must have, before any is taken for typed.
const SURELY_TYPED: f32 = 3.0;
/// A gap this wide in the logarithm of darkness or of stroke width parts the digits into two kinds.
const WEIGHT_GAP: f32 = 0.15;
/// As a share of its diagonal: how far a side of a board in a screenshot can be from level or upright.
const MOST_SLANT: f32 = 0.003;
/// A puzzle has givens in at least this share of its cells, if a tint is to mark them.
const FEWEST_GIVENS: f32 = 0.2;

/// The printed digits that stand apart from the others. Whether they are givens all the same is for the solver to say.
pub(super) fn second_ink(drawing: &Drawing, opinions: &Opinions, flat: &Rectified) -> Vec<Spot> {
    let is_printed =
        |&spot: &Spot| matches!(drawing.marks.get(&Site::Digit(spot)), Some(Mark::Given(Symbol::Digit(_))));
    let printed: Vec<Spot> = drawing.spots().filter(is_printed).collect();
    let cells = drawing.spots().filter(|&spot| drawing.has_cell(spot)).count() as f32;
    // Solution grids and the copies on a torus come in a second ink too.
    if drawing.entry_count() > 1 || !drawing.holes.is_empty() || printed.len() as f32 > cells - 1.0 {
        return Vec::new();
    }
    let colours: Vec<f32> = printed.iter().map(|&spot| colourfulness(flat.at(spot), &look(flat, spot))).collect();
    let coloured = printed.iter().zip(in_second_ink(&colours)).filter(|&(_, is_coloured)| is_coloured);
    let mut typed: Vec<Spot> = coloured.map(|(&spot, _)| spot).collect();
    // In a photo, uneven light and focus change the weight of print as much as an app does.
    if typed.is_empty() && drawing.play.may_be_on_screen {
        typed = in_second_weight(opinions, &printed);
    }
    let is_shaded = |spot: &Spot| drawing.marks.contains_key(&Site::Shade(*spot));
    let (tinted, plain): (Vec<Spot>, Vec<Spot>) = printed.iter().partition(|spot| is_shaded(spot));
    // One empty cell may be lit as the cursor.
    let marks_givens =
        tinted.len() as f32 > FEWEST_GIVENS * cells && drawing.spots().filter(is_shaded).count() <= tinted.len() + 1;
    if typed.is_empty() && marks_givens { plain } else { typed }
}

/// The digits that `hands` takes for typed, if it is sure of most of them and enough others show what givens look like.
fn in_second_weight(opinions: &Opinions, printed: &[Spot]) -> Vec<Spot> {
    let seeming: Vec<Spot> = printed.iter().copied().filter(|&spot| opinions.typed(spot) > 0.0).collect();
    let sure = seeming.iter().filter(|&&spot| opinions.typed(spot) > SURELY_TYPED).count();
    if 2 * sure > seeming.len() && 4 * seeming.len() <= 3 * printed.len() { seeming } else { Vec::new() }
}

pub(super) fn may_be_on_screen(board: &Board) -> bool {
    let [a, b, c, d] = board.quad([0.0, 0.0, board.cols as f32, board.rows as f32]).0;
    [a.y - b.y, b.x - c.x, c.y - d.y, d.x - a.x].into_iter().all(|slant| slant.abs() < MOST_SLANT * (c - a).length())
}

/// Whether some digits are so much paler, thinner or more colourful than most that a player may have typed them.
pub(super) fn differ(flat: &Rectified, digits: &[Spot]) -> bool {
    let looks: Vec<Look> = digits.iter().map(|&spot| look(flat, spot)).collect();
    let colours: Vec<f32> = digits.iter().zip(&looks).map(|(&spot, look)| colourfulness(flat.at(spot), look)).collect();
    let has_gap = |mut values: Vec<f32>| {
        values.sort_by(f32::total_cmp);
        values.windows(2).any(|pair| pair[1] - pair[0] > WEIGHT_GAP)
    };
    let feature = |index: usize| looks.iter().map(|look| look[index]).collect();
    in_second_ink(&colours).contains(&true) || has_gap(feature(DARKNESS)) || has_gap(feature(WIDTH))
}

/// An app sets a player's digits in its own type, and tells them from the givens by colour. Marks the digits that
/// a clear gap in colourfulness parts from a larger or similar group of plainer ones.
fn in_second_ink(colourfulness: &[f32]) -> Vec<bool> {
    let mut sorted = colourfulness.to_vec();
    sorted.sort_by(f32::total_cmp);
    let gaps = sorted.windows(2).skip(sorted.len() / 4).filter(|pair| pair[0] < INK_GAP && pair[1] - pair[0] > INK_GAP);
    let threshold = gaps.map(|pair| pair[0]).fold(f32::MAX, f32::min);
    colourfulness.iter().map(|&colourfulness| colourfulness > threshold).collect()
}

/// Black on a tint differs in hue from its paper, and thin strokes take on the tint. Coloured ink is colourful both
/// against its paper and by itself.
fn colourfulness(cell: &[Option<[f32; 3]>], look: &Look) -> f32 {
    let side = CELL_PIXELS;
    let middle = side / 4..side * 3 / 4;
    let inks = middle.clone().flat_map(|y| cell[y * side..][middle.clone()].iter().flatten());
    let darkness = |ink: &[f32; 3]| ink.iter().sum::<f32>() / 3.0;
    let darkest = inks.max_by(|a, b| darkness(a).total_cmp(&darkness(b)));
    let own = darkest.map_or(0.0, |ink| (ink[1] - ink[0]).hypot(ink[1] - ink[2]) / darkness(ink).max(0.01));
    own.min(look[0].hypot(look[1]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn black_on_a_green_cell_is_no_second_ink() {
        let side = CELL_PIXELS;
        let cell: Vec<_> =
            (0..side * side).map(|i| Some(if i % side == side / 2 { [1.0; 3] } else { [0.5, 0.1, 0.3] })).collect();
        assert_eq!(colourfulness(&cell, &[0.6, 0.3, 0.0, 0.5, 0.16, 1.0]), 0.0);
    }

    #[test]
    fn an_apps_blue_digits_stand_apart_from_its_givens() {
        let colours = [0.02, 0.05, 0.0, 0.04, 0.6, 0.55];
        assert_eq!(in_second_ink(&colours), [false, false, false, false, true, true]);
        assert_eq!(in_second_ink(&colours[4..]), [false, false]);
    }
}
