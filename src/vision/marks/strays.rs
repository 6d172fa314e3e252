//! Finds the ink that the marks do not account for, and what may hide a mark. A puzzle may well solve without it.

use super::{leftover::leftover_ink, rectify::Rectified, sites::Sites};
use crate::puzzle::transcript::{Cause, Drawing, Mark, Site, Spot, Suspect, log_odds};

/// In log odds. Every cell has some, and they must not add up to a suspicion on a large board.
const NEGLIGIBLE: f32 = -3.0;
/// On the scale from paper to ink. A cell with less in its middle is empty, whatever the model says.
const FAINTEST_SYMBOL: f32 = 0.1;

pub(super) fn suspects(drawing: &Drawing, sites: &Sites, flat: &Rectified) -> Vec<Suspect> {
    let covers = drawing.spots().map(|spot| (Cause::Cover, (spot, sites.at(spot, "view").of("covered"))));
    let strange = strange_marks(drawing, sites, flat).into_iter().map(|found| (Cause::StrangeMark, found));
    let stray = stray_ink(drawing, sites).into_iter().map(|found| (Cause::StrayInk, found));
    let all = covers.chain(strange).chain(stray);
    all.map(|(cause, (spot, probability))| Suspect { spot, cause, strength: log_odds(probability) })
        .filter(|suspect| suspect.strength > NEGLIGIBLE)
        .chain(if drawing.is_played() || drawing.is_hex { Vec::new() } else { leftover_ink(drawing, flat) })
        .collect()
}

/// A player's pen leaves ink of any shape in the free cells, and so does the page around a board with no clues there.
fn stray_ink(drawing: &Drawing, sites: &Sites) -> Vec<(Spot, f32)> {
    let is_played = drawing.is_played();
    let has_margin = drawing.marks.keys().any(|site| matches!(site, Site::Margin(_)));
    let counts = |&spot: &Spot| match drawing.cell(spot) {
        None => has_margin,
        Some(_) if is_played => matches!(drawing.marks.get(&Site::Digit(spot)), Some(Mark::Given(_))),
        Some(_) => drawing.has_cell(spot) && !drawing.is_hex,
    };
    let spots = Spot::all(drawing.rows, drawing.cols, 1).filter(counts);
    spots.map(|spot| (spot, sites.at(spot, "stray").of("yes"))).collect()
}

/// The probability of an unfamiliar symbol in each cell or on its top left, where nothing was read.
fn strange_marks(drawing: &Drawing, sites: &Sites, flat: &Rectified) -> Vec<(Spot, f32)> {
    let is_blank = |site: Site| !drawing.marks.contains_key(&site);
    let is_linked = |spot| drawing.marks.keys().any(|site| matches!(site, Site::Link(pair) if pair.contains(&spot)));
    let cells: Vec<Spot> = drawing.spots().filter(|&spot| drawing.has_cell(spot) && !is_linked(spot)).collect();
    let is_unread = |&&spot: &&Spot| {
        is_blank(Site::Digit(spot)) && is_blank(Site::Shape(spot)) && flat.middle_contrast(spot) > FAINTEST_SYMBOL
    };
    let in_middles = cells.iter().filter(is_unread).map(|&spot| (spot, sites.at(spot, "shape").of("other")));
    let on_lines = |&spot: &Spot| {
        let [left, above, corner] = [spot.step(0, -1), spot.step(-1, 0), spot.step(-1, -1)];
        let places = [
            (left, "left_mark", Site::Edge([left, spot])),
            (above, "top_mark", Site::Edge([above, spot])),
            (corner, "corner", Site::Corner(corner)),
        ];
        let open = places.into_iter().filter(|&(other, _, site)| drawing.has_cell(other) && is_blank(site));
        (spot, open.map(|(_, head, _)| sites.at(spot, head).of("other")).fold(0.0, f32::max))
    };
    let mut lined: Vec<(Spot, f32)> = cells.iter().filter(|_| !drawing.is_hex).map(on_lines).collect();
    // Lines are never clean, so the likeliest symbol on them counts for no more than the next.
    lined.sort_by(|a, b| b.1.total_cmp(&a.1));
    if let [first, second, ..] = &mut lined[..] {
        first.1 = second.1;
    }
    // These were seen, and then taken for dirt because the board has no others like them.
    let is_free =
        |&&spot: &&Spot| is_blank(Site::Sum(spot)) && is_blank(Site::Label(spot)) && is_blank(Site::Digit(spot));
    let labels = cells.iter().filter(is_free).map(|&spot| (spot, sites.at(spot, "label").of("yes")));
    let has_free_corner = |&&spot: &&Spot| {
        spot.row.min(spot.col) > 0 && is_blank(Site::Corner(spot.step(-1, -1))) && is_blank(Site::Sum(spot))
    };
    let corners =
        cells.iter().filter(has_free_corner).map(|&spot| (spot, 1.0 - sites.at(spot, "corner_form").of("none")));
    let is_pristine = !drawing.is_played() && !drawing.is_hex;
    in_middles.chain(lined).chain(labels.chain(corners).filter(|_| is_pristine)).collect()
}
