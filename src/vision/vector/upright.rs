//! Tells which way up a board is from the letters that the page sets.

use crate::input::artwork::Painting;
use crate::input::geometry::Point;
use crate::vision::lattice::Board;

/// The turn after which the board's rows run as its own letters do. Those of the whole page count if it has none,
/// unless `is_oriented` says that its pixels leave no doubt.
pub(crate) fn turn(artwork: &[Painting], board: &Board, is_oriented: bool) -> Option<usize> {
    let baselines = artwork.iter().filter_map(|painting| match painting {
        // A watermark's letters are larger.
        Painting::Letter(letter) if letter.size < 1.2 * board.cell_size() => Some(letter.baseline),
        _ => None,
    });
    let outline = board.outline();
    let (own, others): (Vec<_>, Vec<_>) = baselines.partition(|&[start, _]| outline.contains(start));
    let counted = Some(if own.is_empty() && !is_oriented { others } else { own }).filter(|all| !all.is_empty())?;
    let along = counted
        .into_iter()
        .fold(Point::default(), |sum, [start, end]| sum + (end - start) * (1.0 / start.distance(end).max(1.0)));
    let fit = |turn: &usize| {
        let board = board.unturned(*turn);
        let [right, down] = [board.point(1.0, 0.0), board.point(0.0, 1.0)].map(|end| end - board.point(0.0, 0.0));
        along.cross(down) / down.length() + (along.x * right.x + along.y * right.y) / right.length()
    };
    (0..8).max_by(|a, b| fit(a).total_cmp(&fit(b)))
}
