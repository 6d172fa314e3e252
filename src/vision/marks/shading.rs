//! Which cells are shaded. A shadow can make any cell look grey, but only print changes tone exactly at a cell's
//! edge, so the steps between neighbours count for more than each cell's own look.

use std::collections::BTreeMap;

use super::{rectify::Rectified, sites::Sites};
use crate::puzzle::partition::Partition;
use crate::puzzle::transcript::{Drawing, Pair, Site, Spot, log_odds, yes_or_no};
use crate::vision::alphabet::CELL_PIXELS;

/// The most that one cell's own look, and one edge, can weigh, in log odds.
const CELL_WEIGHT: f32 = 4.0;
const EDGE_WEIGHT: f32 = 5.0;
/// A cell and its four edges are far from five independent witnesses.
const INDEPENDENCE: f32 = 0.5;

/// The least steps in hue and in tone that are print, on the scale from paper to ink, and how often such a step misleads.
const HUE_STEP: f32 = 0.1;
const TONE_STEP: f32 = 0.14;
const SAME_DESPITE_STEP: f32 = 0.02;

pub(super) fn add_shading(drawing: &mut Drawing, sites: &Sites, flat: &Rectified) {
    let tones: BTreeMap<Pair, [f32; 4]> = drawing.edges().map(|pair| (pair, tone(pair, sites, flat))).collect();
    drawing.colour_borders = tones.iter().map(|(&pair, [same, ..])| (pair, log_odds(1.0 - same))).collect();
    let index = |spot: Spot| spot.row as usize * drawing.cols + spot.col as usize;
    let step = |pair: Pair| {
        let [same, darker, lighter, other] = tones[&pair];
        let fits = [same + other, darker + 0.1 * other, lighter + 0.1 * other].map(|fit| fit.ln().max(-EDGE_WEIGHT));
        Step { cells: pair.map(index), fits, is_level: same > 0.5 }
    };
    let own = |spot| log_odds(sites.at(spot, "shade").of("shaded")).clamp(-CELL_WEIGHT, CELL_WEIGHT);
    let field = Field { own: drawing.spots().map(own).collect(), steps: drawing.edges().map(step).collect() };
    let confidences = field.log_odds();
    drawing.add_family(
        drawing.spots().zip(confidences).map(|(spot, odds)| (Site::Shade(spot), yes_or_no(odds))).collect(),
    );
    let contrasts = drawing.colour_borders.iter().map(|(&pair, &odds)| (Site::Contrast(pair), yes_or_no(odds)));
    drawing.add_family(contrasts.collect());
}

/// The probabilities that the second cell is of the same tone as the first, darker, lighter, or just another.
/// The step is measured too, since the model can overlook one under a line or between equally light colours.
fn tone(pair @ [first, second]: Pair, sites: &Sites, flat: &Rectified) -> [f32; 4] {
    let answer = sites.between(pair, ["left_tone", "top_tone"]);
    let mut shares = ["same", "darker", "lighter", "other"].map(|class| answer.of(class));
    let side = CELL_PIXELS;
    let (near, far, along) = (side / 8..side * 5 / 16, side * 11 / 16..side * 7 / 8, side / 8..side * 7 / 8);
    let (before, after) = if first.row == second.row {
        (flat.median(first, far, along.clone()), flat.median(second, near, along))
    } else {
        (flat.median(first, along.clone(), far), flat.median(second, along, near))
    };
    let hue = |ink: [f32; 3]| [ink[0] - ink[1], ink[2] - ink[1], ink[0] - ink[2]];
    let step = hue(before).iter().zip(hue(after)).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
    let ink = |rgb: [f32; 3]| rgb.iter().sum::<f32>() / 3.0;
    // Shapes and wide lines darken a cell without shading it.
    let is_bare = |spot: Spot| {
        let links =
            [(spot, "left_link"), (spot, "top_link"), (spot.step(0, 1), "left_link"), (spot.step(1, 0), "top_link")];
        let corners = [(0, 0, "down_link"), (1, 1, "down_link"), (0, 1, "up_link"), (1, 0, "up_link")];
        let mut links = links.into_iter().chain(corners.map(|(down, right, head)| (spot.step(down, right), head)));
        sites.at(spot, "shape").of("none") > 0.5 && links.all(|(at, head)| sites.at(at, head).of("wide") < 0.5)
    };
    let whole = |spot| ink(flat.median(spot, side / 8..side * 7 / 8, side / 8..side * 7 / 8));
    let is_step = |step: f32| step * (ink(after) - ink(before)).signum() > TONE_STEP;
    let is_measured = step > HUE_STEP || (is_step(ink(after) - ink(before)) && is_step(whole(second) - whole(first)));
    if is_measured && pair.into_iter().all(is_bare) {
        let moved = shares[0] * (1.0 - SAME_DESPITE_STEP);
        shares[0] -= moved;
        shares[if ink(after) > ink(before) { 1 } else { 2 }] += moved;
    }
    shares
}

struct Step {
    cells: [usize; 2],
    /// The log probability that both cells are alike, that only the second is shaded, and that only the first is.
    fits: [f32; 3],
    is_level: bool,
}

struct Field {
    own: Vec<f32>,
    steps: Vec<Step>,
}

impl Field {
    /// Each cell's log odds of being shaded, given the best shading of all the others.
    fn log_odds(&self) -> Vec<f32> {
        let mut shaded: Vec<bool> = self.own.iter().map(|&odds| odds > 0.0).collect();
        let mut level = Partition::new(shaded.len());
        self.steps.iter().filter(|step| step.is_level).for_each(|step| level.join(step.cells[0], step.cells[1]));
        let patches: Vec<Vec<usize>> =
            level.groups().into_iter().chain((0..shaded.len()).map(|cell| vec![cell])).collect();
        let mut best = self.fit(&shaded);
        for _ in 0..3 {
            for (patch, value) in patches.iter().flat_map(|patch| [(patch, false), (patch, true)]) {
                if patch.iter().any(|&cell| shaded[cell] != value) {
                    let mut trial = shaded.clone();
                    patch.iter().for_each(|&cell| trial[cell] = value);
                    let fit = self.fit(&trial);
                    if fit > best {
                        (best, shaded) = (fit, trial);
                    }
                }
            }
        }
        let odds = |cell: usize| {
            let mut flipped = shaded.clone();
            flipped[cell] ^= true;
            (best - self.fit(&flipped)) * if shaded[cell] { INDEPENDENCE } else { -INDEPENDENCE }
        };
        (0..shaded.len()).map(odds).collect()
    }

    fn fit(&self, shaded: &[bool]) -> f32 {
        let cells: f32 = self.own.iter().zip(shaded).filter(|(_, shaded)| **shaded).map(|(odds, _)| odds).sum();
        let step = |step: &Step| match step.cells.map(|cell| shaded[cell]) {
            [false, true] => step.fits[1],
            [true, false] => step.fits[2],
            _ => step.fits[0],
        };
        cells + self.steps.iter().map(step).sum::<f32>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shadow_with_no_step_at_its_edge_is_not_shading() {
        let level = |first| Step { cells: [first, first + 1], fits: [0.0, -5.0, -5.0], is_level: true };
        let darker = Step { cells: [3, 4], fits: [-5.0, 0.0, -5.0], is_level: false };
        let field = Field { own: vec![-4.0, 2.0, 2.0, -3.0, -1.0], steps: vec![level(0), level(1), level(2), darker] };
        assert_eq!(
            field.log_odds().iter().map(|&odds| odds > 0.0).collect::<Vec<_>>(),
            [false, false, false, false, true]
        );
    }
}
