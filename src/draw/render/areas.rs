//! Shading and cages.

use std::collections::HashMap;

use super::geometry::{Geometry, place};
use super::scene::{BLACK, Layer, Scene, Style, WHITE};
use crate::draw::glyphs;
use crate::puzzle::figure::typeset;
use crate::puzzle::{Cell, Figure, Shape, Sort, connected_groups};

/// In cell widths.
const CAGE_INSET: f32 = 0.09;

/// Shades fill their cells, unless two groups of one colour meet: then white gaps part them. One on top of another
/// is smaller.
pub(super) fn draw_shading(scene: &mut Scene, geometry: &Geometry, figures: &[Figure]) {
    let shades =
        figures.iter().filter(|figure| figure.sort == Sort::Shading).map(|shade| (&shade.cells, shade.ink().rgb()));
    let owned = shades
        .clone()
        .enumerate()
        .flat_map(|(index, (cells, colour))| cells.iter().map(move |&cell| ((place(cell), colour), index)));
    let owners: HashMap<_, _> = owned.collect();
    let meets_another = |(&(at, colour), owner): (_, &usize)| {
        let mut neighbours =
            (0..geometry.side_count()).filter_map(|side| owners.get(&(geometry.across(at, side), colour)));
        neighbours.any(|other| other != owner)
    };
    let gap = if owners.iter().any(meets_another) { 0.07 } else { 0.0 };

    let mut depths = HashMap::<Cell, u8>::new();
    for (cells, colour) in shades {
        let depth = cells.iter().filter_map(|cell| depths.get(cell)).copied().max().unwrap_or(0);
        depths.extend(cells.iter().map(|&cell| (cell, (depth + 1).min(3))));
        let outline = geometry.outline(cells.iter().copied().map(place), gap + 0.1 * f32::from(depth));
        scene.add(Layer::Shading, outline.clone(), Style::Fill, colour);
        if depth > 0 {
            scene.add(Layer::Shading, outline, Style::Stroke(0.02), WHITE);
        }
    }
}

pub(super) fn draw_cage(scene: &mut Scene, geometry: &Geometry, cage: &Figure) {
    let places = geometry.places(cage);
    if cage.shape == Some(Shape::Border) {
        scene.add(Layer::Grid, geometry.outline(places, 0.0), Style::Stroke(0.056), BLACK);
    } else {
        scene.add(Layer::Lines, geometry.outline(places, CAGE_INSET), Style::Dashed(0.018), cage.ink().rgb());
        // The parts of a scattered cage are tied together by a hairline between their first cells.
        let firsts = connected_groups(cage.cells.iter().copied()).into_iter().map(|part| geometry.centre(part[0]));
        scene.hairline(firsts.map(|[x, y]| [x - 0.3, y - 0.3]));
    }
    draw_sum(scene, geometry, cage);
}

/// The label in the top left corner of the figure's first cell.
pub(super) fn draw_sum(scene: &mut Scene, geometry: &Geometry, figure: &Figure) {
    if let Some(first) = geometry.places(figure).into_iter().min().filter(|_| !figure.label.is_empty()) {
        let ([x, y], text, height) = (geometry.centre_of(first), typeset(&figure.label), figure.label_height() as f32);
        let centre = [x - 0.44 + glyphs::text_width(&text, height) / 2.0, y - 0.42 + height / 2.0];
        scene.badge(&text, centre, height, figure.label_ink().rgb());
    }
}
