//! Finds unfamiliar symbols that the model only suspects. A puzzle may well solve without them, so they are a doubt.

use super::{rectify::Rectified, sites::Sites};
use crate::puzzle::transcript::{Drawing, Site, Spot};

/// The probability of an unfamiliar symbol from which a site that was read as blank is suspect.
const SUSPECT: f32 = 0.15;
/// On the scale from paper to ink. A cell with less in its middle is empty, whatever the model says.
const FAINTEST_SYMBOL: f32 = 0.1;
/// Lines are never clean, so it takes this many suspect edges and corners.
const FEWEST_ON_LINES: usize = 2;

/// The cells that hold such a symbol, or have one on their top left.
pub(super) fn stray_cells(drawing: &Drawing, sites: &Sites, flat: &Rectified) -> Vec<Spot> {
    let is_blank = |site: Site| !drawing.marks.contains_key(&site);
    let is_linked = |spot| drawing.marks.keys().any(|site| matches!(site, Site::Link(pair) if pair.contains(&spot)));
    let suspects = |spot, head| sites.at(spot, head).of("other") > SUSPECT && !is_linked(spot);
    let in_middle = |&spot: &Spot| {
        suspects(spot, "shape")
            && is_blank(Site::Digit(spot))
            && is_blank(Site::Shape(spot))
            && flat.middle_contrast(spot) > FAINTEST_SYMBOL
    };
    let on_lines = |&spot: &Spot| {
        let is_inner = |down, right| !drawing.is_hex && drawing.has_cell(spot.step(down, right));
        (is_inner(0, -1) && suspects(spot, "left_mark") && is_blank(Site::Edge([spot.step(0, -1), spot])))
            || (is_inner(-1, 0) && suspects(spot, "top_mark") && is_blank(Site::Edge([spot.step(-1, 0), spot])))
            || (is_inner(-1, -1) && suspects(spot, "corner") && is_blank(Site::Corner(spot.step(-1, -1))))
    };
    let cells = || drawing.spots().filter(|&spot| drawing.has_cell(spot));
    let lined: Vec<Spot> = cells().filter(on_lines).collect();
    cells().filter(|spot| in_middle(spot) || (lined.len() >= FEWEST_ON_LINES && lined.contains(spot))).collect()
}
