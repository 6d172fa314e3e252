//! The marks that the `sites` model reads by itself: borders, shapes, cage outlines, dots, signs and lines.

use super::{looks, rectify::Rectified, sites::Answer, sites::Sites};
use crate::puzzle::transcript::{Drawing, Guesses, Mark, Pair, Site, Spot, log_odds, yes_or_no};

/// The log odds against a fork where lines seem to cross, or the other way round.
const FORK_COST: f32 = 3.5;
/// The log odds against a line that has next to no ink under it.
const GHOST_COST: f32 = 5.0;
/// The log odds from which a cage's corner is plainly there.
const CLEAR_CORNER: f32 = 2.0;

pub(super) fn add_shapes(drawing: &mut Drawing, sites: &Sites) {
    drawing.add_family(drawing.spots().map(|spot| (Site::Shape(spot), guesses(sites.at(spot, "shape")))).collect());
}

/// The marks that lie on the lines or cross them.
pub(super) fn add_symbols(drawing: &mut Drawing, sites: &Sites, flat: &Rectified) {
    let border = |pair| log_odds(sites.between(pair, ["left_border", "top_border"]).of("thick"));
    drawing.borders = drawing.edges().map(|pair| (pair, border(pair))).collect();
    add_cage_outlines(drawing, sites);
    add_lines(drawing, sites, flat);
}

/// The guesses for the classes that are marks in themselves.
pub(super) fn guesses(answer: Answer<'_>) -> Guesses {
    let mark = |class| {
        Some(match class {
            "none" => None,
            "ring" => Some(Mark::Ring),
            "disc" => Some(Mark::Disc),
            "square" => Some(Mark::Square),
            "white" => Some(Mark::WhiteDot),
            "black" => Some(Mark::BlackDot),
            "bar" => Some(Mark::Bar),
            "x" => Some(Mark::X),
            "v" => Some(Mark::V),
            "greater" => Some(Mark::Greater),
            "less" => Some(Mark::Less),
            "other" => Some(Mark::Strange),
            _ => return None,
        })
    };
    answer.iter().filter_map(|(class, probability)| Some((mark(class)?, probability))).collect()
}

fn add_cage_outlines(drawing: &mut Drawing, sites: &Sites) {
    let side = |spot, head| log_odds(sites.at(spot, head).of("yes"));
    // Every cage has all four corners. The lines of a grid on the back of the page show on one or two sides only.
    let has_corner = |[level, upright]: [&'static str; 2]| {
        drawing.spots().any(|spot| side(spot, level).min(side(spot, upright)) > CLEAR_CORNER)
    };
    let corners = ["cage_top", "cage_bottom"].map(|level| [[level, "cage_left"], [level, "cage_right"]]);
    if !corners.into_iter().flatten().all(has_corner) {
        return;
    }
    let caged = |spot| {
        ["cage_top", "cage_right", "cage_bottom", "cage_left"]
            .map(|head| side(spot, head))
            .into_iter()
            .fold(f32::MIN, f32::max)
    };
    let outline = |[first, second]: Pair| {
        let heads = if first.row == second.row { ["cage_right", "cage_left"] } else { ["cage_bottom", "cage_top"] };
        let (before, after) = (side(first, heads[0]), side(second, heads[1]));
        // Between two cages the outline is printed twice, and each copy checks the other.
        if caged(first).min(caged(second)) > 0.0 { 0.7 * (before + after) } else { before.max(after) }
    };
    let outlines = drawing.edges().map(|pair| (Site::Outline(pair), yes_or_no(outline(pair))));
    let cells = drawing.spots().map(|spot| (Site::Caged(spot), yes_or_no(caged(spot))));
    drawing.add_family(outlines.chain(cells).collect());
}

fn add_lines(drawing: &mut Drawing, sites: &Sites, flat: &Rectified) {
    let mut links = Vec::new();
    for spot in Spot::all(drawing.rows + 1, drawing.cols + 1, 0) {
        let (left, above, across) = (spot.step(0, -1), spot.step(-1, 0), spot.step(-1, -1));
        let pairs = [
            ("left_link", [left, spot]),
            ("top_link", [above, spot]),
            ("down_link", [across, spot]),
            ("up_link", [above, left]),
        ];
        for (head, pair) in pairs {
            if pair.iter().any(|&end| drawing.cell(end).is_some()) {
                let odds = -log_odds(sites.at(spot, head).of("none"));
                let is_bare = |end: &Spot| drawing.has_cell(*end) && !drawing.marks.contains_key(&Site::Shape(*end));
                let is_ghost = odds > -GHOST_COST && pair.iter().all(is_bare) && looks::is_ghost(flat, pair);
                links.push((Site::Link(pair), yes_or_no(odds - if is_ghost { GHOST_COST } else { 0.0 })));
            }
        }
    }
    drawing.add_family(links);
    let ends: Vec<Spot> = drawing
        .marks
        .keys()
        .filter_map(|site| if let Site::Link(pair) = site { Some(*pair) } else { None })
        .flatten()
        .collect();
    for spot in drawing.spots().filter(|spot| ends.contains(spot)) {
        drawing.add(Site::Arrowhead(spot), yes_or_no(log_odds(sites.at(spot, "tip").of("yes"))));
        if ends.iter().filter(|&&end| end == spot).count() > 2 {
            drawing.add(Site::Fork(spot), yes_or_no(-FORK_COST));
        }
    }
}
