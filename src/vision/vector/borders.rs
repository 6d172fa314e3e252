//! Tells the borders of regions from the other lines of a grid, by the ink that is drawn along each edge.

use std::collections::BTreeMap;

use super::piece::off_line;
use super::sheet::{Sheet, centre};
use crate::input::artwork::Rgb;
use crate::input::geometry::Point;
use crate::puzzle::transcript::{Drawing, Pair, log_odds};

/// As multiples of the lightest line: the heaviest that is as light, and the lightest that is a border.
const AS_LIGHT: f32 = 1.1;
const HEAVY: f32 = 1.5;
/// In cell widths: how far a line may lie off the grid's, and how thick it may be.
const ON_LINE: f32 = 0.035;
const THICKEST: f32 = 0.2;

/// The log odds that each edge is a border. `None` unless each has a line that is plainly light or plainly heavy.
pub(super) fn borders(sheet: &Sheet) -> Option<BTreeMap<Pair, f32>> {
    let darkness = |colour: Rgb| 1.0 - colour.into_iter().map(f32::from).sum::<f32>() / 765.0;
    let mut lines: Vec<([Point; 2], f32, usize)> = Vec::new();
    for piece in &sheet.pieces {
        let pen = piece.stroke.map(|pen| pen.width.max(0.005) * darkness(pen.colour));
        lines.extend(pen.into_iter().flat_map(|weight| piece.steps().map(move |step| (step, weight, piece.layer))));
        if let Some(fill) = piece.fill.filter(|_| piece.breadth() < THICKEST && piece.points.len() == 4) {
            let size = piece.bounds.size();
            let half = if size.x > size.y { Point::new(size.x / 2.0, 0.0) } else { Point::new(0.0, size.y / 2.0) };
            lines.push((
                [piece.centre() - half, piece.centre() + half],
                piece.breadth() * darkness(fill.colour),
                piece.layer,
            ));
        }
    }
    lines.retain(|([a, b], ..)| {
        [(a.x, b.x), (a.y, b.y)].into_iter().any(|(a, b)| off_line(a) < ON_LINE && (a - b).abs() < ON_LINE)
    });
    // A dot hides a little of a line, and a white box may hide a row.
    let covers: Vec<_> = sheet
        .pieces
        .iter()
        .filter(|own| own.fill.is_some_and(|fill| fill.is_opaque) && own.breadth() > THICKEST && own.extent() > 0.9)
        .collect();
    let weight = |[first, second]: Pair| {
        let middle = centre(first).towards(centre(second), 0.5);
        let view = |Point { x, y }| if first.row == second.row { (y, x) } else { (x, y) };
        let (along, across) = view(middle);
        // A bar on an edge is shorter than that.
        let runs_along = |([a, b], ..): &&([Point; 2], f32, usize)| {
            let (a, b) = (view(*a), view(*b));
            (a.1 - across).abs() < ON_LINE && a.0.min(b.0) < along - 0.4 && a.0.max(b.0) > along + 0.4
        };
        let cover = covers.iter().filter(|cover| cover.contains(middle)).map(|cover| cover.layer).max().unwrap_or(0);
        lines.iter().filter(|line| line.2 >= cover).filter(runs_along).map(|&(_, weight, _)| weight).fold(0.0, f32::max)
    };
    let weights: Vec<_> = Drawing::new(sheet.size, sheet.size).edges().map(|pair| (pair, weight(pair))).collect();
    let lightest = weights.iter().map(|&(_, weight)| weight).reduce(f32::min).filter(|&weight| weight > 0.0)?;
    let odds = |(pair, weight): (Pair, f32)| match weight / lightest {
        ..AS_LIGHT => Some((pair, log_odds(0.0))),
        HEAVY.. => Some((pair, log_odds(1.0))),
        _ => None,
    };
    weights.into_iter().map(odds).collect()
}
