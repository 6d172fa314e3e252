//! Puts together the lines of a narrow justified column, whose spaces may be wider than the gap between two columns.
//!
//! A gutter runs on from line to line. A space does not: the line above or below reaches across it.

use super::gaps;
use crate::input::geometry::Rect;

// Distances are in font sizes.
/// A wider column has words enough to a line to keep its spaces narrow.
const WIDEST_COLUMN: f32 = 32.0;
const WIDEST_SPACE: f32 = 8.0;
/// A line's spaces are all alike, so the wide ones stand between single words, and a gutter between phrases.
const LONGEST_WORD: f32 = 9.0;
/// From the middle of a line to that of the next.
const LEADING: std::ops::Range<f32> = 0.6..2.0;

/// Some words on one baseline.
pub(super) trait Piece {
    fn bounds(&self) -> Rect;

    /// About the font size.
    fn size(&self) -> f32;

    /// Takes in the piece at its right.
    fn append(&mut self, right: Self);
}

pub(super) fn join<P: Piece>(mut pieces: Vec<P>) -> Vec<P> {
    // A line that has been put together may reach across the spaces of the next.
    loop {
        pieces.sort_by(|a, b| a.bounds().centre().y.total_cmp(&b.bounds().centre().y));
        let mut pairs: Vec<_> = (0..pieces.len()).filter_map(|at| Some((at, continuation(&pieces, at)?))).collect();
        if pairs.is_empty() {
            return pieces;
        }
        pairs.sort_by(|a, b| pieces[b.0].bounds().min.x.total_cmp(&pieces[a.0].bounds().min.x));
        let mut slots: Vec<Option<P>> = pieces.into_iter().map(Some).collect();
        for (left, right) in pairs {
            if let Ok([Some(left), right]) = slots.get_disjoint_mut([left, right])
                && let Some(right) = right.take()
            {
                left.append(right);
            }
        }
        pieces = slots.into_iter().flatten().collect();
    }
}

/// The next piece of the same line. `pieces` are sorted from top to bottom.
fn continuation<P: Piece>(pieces: &[P], at: usize) -> Option<usize> {
    let (own, size) = (pieces[at].bounds(), pieces[at].size());
    // A word of small letters measures little more than half its font size.
    let reach = 2.0 * LEADING.end * size;
    let [first, end] =
        [-reach, reach].map(|by| pieces.partition_point(|p| p.bounds().centre().y < own.centre().y + by));
    let near = (first..end).filter(|&other| other != at && (0.5..2.0).contains(&(pieces[other].size() / size)));
    let is_ahead = |&other: &usize| {
        let (bounds, size) = (pieces[other].bounds(), pieces[other].size().min(size));
        bounds.min.x >= own.max.x && gaps(own, bounds).1 < -0.5 * size
    };
    let next =
        near.clone().filter(is_ahead).min_by(|&a, &b| pieces[a].bounds().min.x.total_cmp(&pieces[b].bounds().min.x))?;
    let right = pieces[next].bounds();
    if own.size().x.min(right.size().x) > LONGEST_WORD * size && right.min.x - own.max.x > size {
        return None;
    }
    let reaches_across = |line: &P| {
        let (bounds, size) = (line.bounds(), line.size());
        (bounds.min.x < own.max.x && right.min.x < bounds.max.x)
            && LEADING.contains(&((bounds.centre().y - own.centre().y).abs() / size))
            && right.min.x - own.max.x < WIDEST_SPACE * size
            && right.max.x.max(bounds.max.x) - own.min.x.min(bounds.min.x) < WIDEST_COLUMN * size
    };
    near.map(|other| &pieces[other]).any(reaches_across).then_some(next)
}
