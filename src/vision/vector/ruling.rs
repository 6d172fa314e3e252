//! Where a board's lines lie exactly. The pixels may be a tenth of a cell off, if cages run beside faint lines.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::input::artwork::Painting;
use crate::input::geometry::{Point, Rect};
use crate::vision::lattice::Board;

/// In cell widths: how far the pixels may be off, and how far the file.
const ROUGH: f32 = 0.2;
const EXACT: f32 = 0.012;

/// The board's top left in pixels, and the steps along a row and down a column. `None` if no lines are drawn there.
pub(super) fn ruling(board: &Board, artwork: &[Painting]) -> Option<[Point; 3]> {
    let (rough, side) = (Rect::around(board.outline().0), board.rows as f32);
    let transposed = |Point { x, y }| Point::new(y, x);
    let [left, right] = fitted(artwork, rough, board.rows, |point| point)?;
    let [top, bottom] = fitted(artwork, Rect::around([rough.min, rough.max].map(transposed)), board.rows, transposed)?;
    let exact = |Point { x, y }| {
        Point::new(if x < rough.centre().x { left } else { right }, if y < rough.centre().y { top } else { bottom })
    };
    let [origin, along, _, below] = board.outline().0.map(exact);
    Some([origin, (along - origin) * (1.0 / side), (below - origin) * (1.0 / side)])
}

/// The first and the last of the evenly spaced upright lines on which most is drawn, as `view` shows the page.
fn fitted(artwork: &[Painting], rough: Rect, size: usize, view: impl Fn(Point) -> Point) -> Option<[f32; 2]> {
    let (cell, near) = (rough.size().x / size as f32, rough.grown(ROUGH * rough.size().x / size as f32));
    let mut lengths: BTreeMap<i32, f32> = BTreeMap::new();
    let paths =
        artwork.iter().filter_map(|painting| if let Painting::Path(path) = painting { Some(path) } else { None });
    for trace in paths.flat_map(|path| &path.traces) {
        let bounds = Rect::around(trace.points.iter().copied().map(&view));
        // A rule may be a thin rectangle.
        let is_rule = bounds.size().x < ROUGH * cell;
        for (from, to) in trace.points.iter().copied().map(&view).collect_vec().into_iter().circular_tuple_windows() {
            if near.contains(from) && near.contains(to) && (from.x - to.x).abs() < EXACT * cell {
                let at = if is_rule { bounds.centre().x } else { from.x };
                *lengths.entry((at / cell / EXACT * 4.0).round() as i32).or_default() += (from.y - to.y).abs();
            }
        }
    }
    let unit = cell * EXACT / 4.0;
    let around = |at: f32, reach: f32| lengths.range(((at - reach) / unit) as i32..=((at + reach) / unit) as i32 + 1);
    // The frame may be drawn outside the cells, so the lines next to it set the pitch.
    let [firsts, lasts] =
        [rough.min.x + cell, rough.max.x - cell].map(|at| around(at, ROUGH * cell).map(|(&at, _)| at as f32 * unit));
    let merit = |&(first, last): &(f32, f32)| -> f32 {
        let lines = (0..size - 1).map(|index| first + (last - first) * index as f32 / (size - 2) as f32);
        lines
            .map(|at| around(at, EXACT * cell).map(|(_, length)| length).sum::<f32>().min(2.0 * rough.size().y).sqrt())
            .sum()
    };
    let (first, last) = firsts.cartesian_product(lasts).max_by(|a, b| merit(a).total_cmp(&merit(b)))?;
    let pitch = (last - first) / (size - 2) as f32;
    Some([first - pitch, last + pitch])
}
