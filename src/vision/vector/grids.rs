//! Finds the square grids that a page rules with straight lines.

use itertools::Itertools;

use crate::input::artwork::{Painting, Path};
use crate::input::geometry::{Point, Rect};

const SIZES: std::ops::RangeInclusive<usize> = 4..=16;
/// In pixels: how far the pieces of one line may lie apart, the thickest line, and the smallest grid.
const SLACK: f32 = 1.5;
const THICKEST: f32 = 12.0;
const SMALLEST: f32 = 80.0;
/// In cell widths: how far a line may lie from its place. A frame is often drawn outside the cells.
const OFF_PLACE: f32 = 0.1;
/// Bounds the work on a page of tables.
const MOST_LINES: usize = 600;

/// A level line, as the page is seen.
#[derive(Clone, Copy)]
struct Line {
    at: f32,
    from: f32,
    to: f32,
}

/// Each grid's frame, and its cells a side.
pub(super) fn grids(artwork: &[Painting]) -> Vec<(Rect, usize)> {
    let (level, upright) = (lines(artwork, |point| point), lines(artwork, |Point { x, y }| Point::new(y, x)));
    let mut grids: Vec<(Rect, usize)> = Vec::new();
    for top in level.iter().filter(|_| level.len().max(upright.len()) <= MOST_LINES) {
        let side = top.to - top.from;
        let frame = Rect { min: Point::new(top.from, top.at), max: Point::new(top.to, top.at + side) };
        let is_ruled = |&size: &usize| {
            rules(&level, frame.min.y, frame.min.x, side, size) && rules(&upright, frame.min.x, frame.min.y, side, size)
        };
        if grids.iter().all(|(known, _)| !known.contains(frame.centre())) {
            grids.extend(SIZES.rev().find(is_ruled).map(|size| (frame, size)));
        }
    }
    grids
}

/// Whether lines part a square into so many bands, from `first` on. Each runs from `from` for a `side`, and no further.
fn rules(lines: &[Line], first: f32, from: f32, side: f32, size: usize) -> bool {
    let cell = side / size as f32;
    let is_near = |found: f32, wanted: f32| (found - wanted).abs() < OFF_PLACE * cell;
    (0..=size).all(|index| {
        let at = first + index as f32 * cell;
        lines.iter().any(|line| is_near(line.at, at) && is_near(line.from, from) && is_near(line.to, from + side))
    })
}

/// The long lines that are level in this `view` of the page, from the top. One may be drawn cell by cell.
fn lines(artwork: &[Painting], view: fn(Point) -> Point) -> Vec<Line> {
    let mut pieces = Vec::new();
    for painting in artwork {
        let Painting::Path(Path { traces, stroke, .. }) = painting else { continue };
        for trace in traces {
            let points = || trace.points.iter().copied().map(view);
            let Rect { min, max } = Rect::around(points());
            if stroke.is_some() {
                let steps = points().chain(points().take(usize::from(trace.is_closed))).tuple_windows();
                let level = steps.filter(|(a, b)| (a.y - b.y).abs() < 0.1 && a.x != b.x);
                pieces.extend(level.map(|(a, b)| Line { at: a.y, from: a.x.min(b.x), to: a.x.max(b.x) }));
            } else if max.y - min.y < THICKEST && trace.points.len() <= 5 {
                pieces.push(Line { at: (min.y + max.y) / 2.0, from: min.x, to: max.x });
            }
        }
    }
    pieces.sort_by(|a, b| a.at.total_cmp(&b.at));
    let mut lines = Vec::new();
    for row in pieces.chunk_by_mut(|a, b| b.at - a.at < SLACK) {
        row.sort_by(|a, b| a.from.total_cmp(&b.from));
        let join = |line: Line, next: Line| match next.from < line.to + SLACK {
            true => Ok(Line { to: line.to.max(next.to), ..line }),
            false => Err((line, next)),
        };
        lines.extend(row.iter().copied().coalesce(join).filter(|line| line.to - line.from >= SMALLEST));
    }
    lines
}
