//! Finds the gaps between overlapping grids where they are ruled like cells, as on squared paper.

use crate::puzzle::transcript::{Drawing, Site, Spot};

const BOX: i32 = 3;
const SIDE: usize = 9;

/// The spots that lie in no grid of nine boxes, if there are several such grids and they hold every digit.
pub(super) fn ruled_gaps(drawing: &Drawing) -> Vec<Spot> {
    // The board's own rim has no entry, and counts as thick.
    let is_boxed = |corner: Spot| {
        let sides = [(0, true), (BOX, true), (0, false), (BOX, false)];
        sides.into_iter().all(|(by, is_level)| {
            let edge = |along| match is_level {
                true => [corner.step(by - 1, along), corner.step(by, along)],
                false => [corner.step(along, by - 1), corner.step(along, by)],
            };
            (0..BOX).filter_map(|along| drawing.borders.get(&edge(along))).sum::<f32>() >= 0.0
        })
    };
    let is_grid = |at: &Spot| Spot::all(3, 3, 0).all(|by| is_boxed(at.step(BOX * by.row, BOX * by.col)));
    let [rows, cols] = [drawing.rows, drawing.cols].map(|count| (count + 1).saturating_sub(SIDE));
    let grids: Vec<Spot> = Spot::all(rows, cols, 0).filter(is_grid).collect();
    let holds =
        |at: &Spot, spot: Spot| [spot.row - at.row, spot.col - at.col].iter().all(|by| (0..SIDE as i32).contains(by));
    let gaps: Vec<Spot> = drawing.spots().filter(|&spot| !grids.iter().any(|at| holds(at, spot))).collect();
    let are_empty = gaps.iter().all(|&spot| !drawing.marks.contains_key(&Site::Digit(spot)));
    if grids.len() > 1 && are_empty { gaps } else { Vec::new() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_corners_beside_two_grids_are_gaps() {
        let mut drawing = Drawing::new(15, 15);
        let is_cell = |spot: Spot| spot.row.max(spot.col) < 9 || spot.row.min(spot.col) >= 6;
        let boxed = |spot: Spot| is_cell(spot).then_some((spot.row / 3, spot.col / 3));
        drawing.borders =
            drawing.edges().map(|[a, b]| ([a, b], if boxed(a) == boxed(b) { -5.0 } else { 5.0 })).collect();
        assert_eq!(ruled_gaps(&drawing), drawing.spots().filter(|&spot| !is_cell(spot)).collect::<Vec<_>>());
    }
}
