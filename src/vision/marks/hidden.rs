//! Finds the cells that cannot be seen. Under a thumb or in glare a cell looks surely blank, but its lines are gone too.

use std::collections::BTreeMap;

use super::rectify::Rectified;
use crate::puzzle::transcript::{Drawing, Pair, Site, Spot};
use crate::vision::alphabet::CELL_PIXELS;

/// A line with less than this share of the usual thin line's depth is missing.
const MISSING: f32 = 0.2;
/// On the scale from paper to ink. Thin lines that are fainter than this say nothing by their absence.
const FAINTEST_USUAL: f32 = 0.06;
const FAINTEST_FRAME: f32 = 0.3;

/// The cells with no digit that lie mostly outside the picture or have lost most of their lines.
pub(super) fn hidden_cells(drawing: &Drawing, flat: &Rectified) -> Vec<Spot> {
    // Wide lines and small clues cover the grid's lines on purpose.
    let is_bare = |pair: &Pair| {
        !drawing.marks.contains_key(&Site::Link(*pair)) && !drawing.marks.contains_key(&Site::Edge(*pair))
    };
    let is_inner = |pair: &Pair| pair.iter().all(|&spot| drawing.has_cell(spot)) || drawing.rows == drawing.cols;
    let depths: BTreeMap<Pair, f32> =
        drawing.edges().filter(is_bare).filter(is_inner).map(|pair| (pair, depth(flat, pair))).collect();
    let mut sorted: Vec<f32> = depths.values().copied().collect();
    sorted.sort_by(f32::total_cmp);
    let usual = sorted
        .get(sorted.len() / 3)
        .copied()
        .filter(|&usual| usual > FAINTEST_USUAL && !drawing.is_hex)
        .unwrap_or(f32::MIN);
    let has_lost_lines = |spot: Spot| {
        let sides =
            [[spot.step(0, -1), spot], [spot.step(-1, 0), spot], [spot, spot.step(0, 1)], [spot, spot.step(1, 0)]];
        let seen: Vec<f32> = sides.iter().filter_map(|side| depths.get(side).copied()).collect();
        let lost = seen.iter().filter(|&&depth| depth < MISSING * usual).count();
        lost >= 2 && lost + 1 >= seen.len() && !drawing.marks.contains_key(&Site::Caged(spot))
    };
    let is_cut = |spot: Spot| {
        let cell = flat.at(spot);
        3 * cell.iter().filter(|pixel| pixel.is_none()).count() > cell.len()
    };
    let breaks = frame_breaks(drawing, flat);
    let is_blank = |spot: &Spot| !drawing.marks.contains_key(&Site::Digit(*spot));
    let is_lost = |spot: Spot| is_cut(spot) || has_lost_lines(spot) || breaks.contains(&spot);
    drawing.spots().filter(|&spot| is_blank(&spot) && is_lost(spot)).collect()
}

/// The cells beside which a square board's frame is interrupted, as it is by a thumb that holds the page.
fn frame_breaks(drawing: &Drawing, flat: &Rectified) -> Vec<Spot> {
    let last = drawing.rows as i32 - 1;
    let sides: [&dyn Fn(i32) -> Pair; 4] = [
        &|i| [Spot::new(-1, i), Spot::new(0, i)],
        &|i| [Spot::new(last, i), Spot::new(last + 1, i)],
        &|i| [Spot::new(i, -1), Spot::new(i, 0)],
        &|i| [Spot::new(i, last), Spot::new(i, last + 1)],
    ];
    let is_square = drawing.rows == drawing.cols && !drawing.is_hex && drawing.holes.len() < 4;
    let mut breaks = Vec::new();
    for side in sides.into_iter().filter(|_| is_square) {
        let depths: Vec<f32> = (0..=last).map(|i| depth(flat, side(i))).collect();
        let mut sorted = depths.clone();
        sorted.sort_by(f32::total_cmp);
        let usual = sorted[sorted.len() / 2];
        let lost = (0..).zip(depths).filter(|&(_, depth)| usual > FAINTEST_FRAME && depth < MISSING * usual);
        // A frame that grazes the picture's edge hides no clue.
        let is_in_view = |&spot: &Spot| flat.at(spot).iter().all(Option::is_some);
        breaks.extend(lost.map(|(i, _)| side(i)).filter(|pair| pair.iter().all(is_in_view)).flatten());
    }
    breaks
}

/// How much darker the line between two cells is than the lighter paper beside it, along the middle of the edge.
fn depth(flat: &Rectified, [first, second]: Pair) -> f32 {
    let side = CELL_PIXELS;
    let ink = |spot: Spot, across: usize| {
        let cell = flat.at(spot);
        let index = |along: usize| if first.row == second.row { along * side + across } else { across * side + along };
        (side / 4..side * 3 / 4).map(|along| cell[index(along)].map_or(0.0, |ink| ink[1])).sum::<f32>()
            / (side / 2) as f32
    };
    let reach = side / 6;
    let profile: Vec<f32> =
        (side - reach..side).map(|at| ink(first, at)).chain((0..reach).map(|at| ink(second, at))).collect();
    profile.iter().copied().fold(f32::MIN, f32::max) - profile.iter().copied().fold(f32::MAX, f32::min)
}
