//! Measures the ink in the cells where nothing was read. It needs no model, and so finds marks of any look.

use image::{GrayImage, Luma};
use imageproc::region_labelling::{Connectivity, connected_components};

use super::rectify::Rectified;
use crate::puzzle::transcript::{Cause, Drawing, Site, Spot, Suspect};
use crate::vision::alphabet::CELL_PIXELS;
use crate::vision::quantile;

/// On the scale from paper to ink. Print from the back of the page is fainter.
const INK: f32 = 0.27;
/// In pixels: ink that hangs on a line of the grid is a part of it up to this depth.
const LINE_DEPTH: usize = 6;
/// In pixels. Any paper has such specks.
const SPECK: f32 = 2.0;

/// The strength of each is the logarithm of its ink over that of a speck, or of what like cells usually have.
pub(super) fn leftover_ink(drawing: &Drawing, flat: &Rectified) -> Vec<Suspect> {
    let touched: Vec<Spot> = drawing.marks.keys().flat_map(|&site| reach(site)).collect();
    let empty = drawing.spots().filter(|spot| drawing.has_cell(*spot) && !touched.contains(spot));
    // Shading may be a screen of dots.
    let (shaded, plain): (Vec<_>, Vec<_>) = empty.partition(|&spot| drawing.marks.contains_key(&Site::Shade(spot)));
    let mut suspects = Vec::new();
    for spots in [shaded, plain] {
        let inks: Vec<f32> = spots.iter().map(|&spot| loose_pixels(flat, spot) as f32).collect();
        let usual = SPECK + 3.0 * quantile(&inks, 0.6);
        let inked = spots.into_iter().zip(inks).filter(|&(_, ink)| ink > usual);
        suspects.extend(inked.map(|(spot, ink)| Suspect {
            spot,
            cause: Cause::LeftoverInk,
            strength: (ink / usual).ln(),
        }));
    }
    suspects
}

/// The cells into which a site's mark may reach.
fn reach(site: Site) -> Vec<Spot> {
    use Site::*;
    match site {
        Digit(at) | Shape(at) | Sum(at) | Label(at) | Caged(at) | Arrowhead(at) => vec![at],
        Edge([from, to]) | Link([from, to]) => vec![from, to, Spot::new(from.row, to.col), Spot::new(to.row, from.col)],
        Corner(at) | Slash(at) => vec![at, at.step(0, 1), at.step(1, 0), at.step(1, 1)],
        Shade(_) | Contrast(_) | Outline(_) | Fork(_) | Margin(_) | Word(_) => Vec::new(),
    }
}

/// How many of a cell's pixels are ink that is no part of its lines.
fn loose_pixels(flat: &Rectified, spot: Spot) -> usize {
    let side = CELL_PIXELS;
    let (cell, ground) = (flat.at(spot), flat.median(spot, 0..side, 0..side));
    let is_ink = |x: u32, y: u32| {
        cell[y as usize * side + x as usize]
            .is_some_and(|ink| ink.iter().zip(ground).any(|(ink, ground)| ink - ground > INK))
    };
    // Most cells have no ink but on their lines, and then none is loose.
    let is_on_rim = |at: u32| (at as usize).min(side - 1 - at as usize) < 2;
    if (0..side as u32).all(|y| is_on_rim(y) || (2..side as u32 - 2).all(|x| !is_ink(x, y))) {
        return 0;
    }
    let mask = GrayImage::from_fn(side as u32, side as u32, |x, y| Luma([u8::from(is_ink(x, y))]));
    let blots = connected_components(&mask, Connectivity::Eight, Luma([0]));
    let depth =
        |x: u32, y: u32| [x, y].map(|at| (at as usize).min(side - 1 - at as usize)).into_iter().fold(side, usize::min);
    let inked = blots.enumerate_pixels().filter(|(.., blot)| blot[0] != 0).map(|(x, y, blot)| (depth(x, y), blot[0]));
    let inked: Vec<(usize, u32)> = inked.collect();
    let mut lines: Vec<u32> = inked.iter().filter(|(depth, _)| *depth < 2).map(|&(_, blot)| blot).collect();
    lines.dedup();
    inked.iter().filter(|(depth, blot)| *depth >= LINE_DEPTH || !lines.contains(blot)).count()
}
