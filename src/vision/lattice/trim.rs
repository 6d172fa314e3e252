//! Cuts a lattice down to its board: margin clues and text nearby add stray centres to it.

use super::grow::{Index, Lattice, bounds};

/// No board has more rows or columns; graph paper does.
const LONGEST_SIDE: i32 = 45;

/// The part of the lattice that is board, and whether that part is a rectangle.
pub(super) fn trim(lattice: &Lattice) -> Option<(Lattice, bool)> {
    let (min, max) = bounds(lattice.keys().copied());
    if (max.0 - min.0).max(max.1 - min.1) >= LONGEST_SIDE {
        return None;
    }
    let (from, to) = best_rectangle(lattice, min, max)?;
    let in_rectangle = |&(x, y): &Index| (from.0..=to.0).contains(&x) && (from.1..=to.1).contains(&y);
    let keep = |test: &dyn Fn(&Index) -> bool| -> Lattice {
        lattice.iter().filter(|(index, _)| test(index)).map(|(&index, &point)| (index, point)).collect()
    };
    let block = |(x, y): Index| (0..9).map(move |i| (x + i % 3, y + i / 3));
    let is_solid = |corner: Index| block(corner).all(|index| lattice.contains_key(&index));
    let solid = keep(&|&(x, y)| block((x - 2, y - 2)).any(is_solid));
    let is_gap = |corner: Index| block(corner).all(|index| in_rectangle(&index) && !lattice.contains_key(&index));
    let has_gap = (from.1..to.1).any(|y| (from.0..to.0).any(|x| is_gap((x, y))));
    // Overlapping grids and wrapped boards stick out by whole boxes, or leave them out.
    if has_gap || solid.keys().filter(|index| !in_rectangle(index)).count() >= 12 {
        return (!solid.is_empty()).then_some((solid, false));
    }
    Some((keep(&in_rectangle), true))
}

/// The rectangle, four cells a side or more, in which centres outnumber gaps by the most.
fn best_rectangle(lattice: &Lattice, min: Index, max: Index) -> Option<(Index, Index)> {
    let mut best = (0, None);
    for top in min.1..=max.1 {
        let mut columns = vec![0; (max.0 - min.0 + 1) as usize];
        for bottom in top..=max.1 {
            for (x, score) in (min.0..).zip(&mut columns) {
                *score += if lattice.contains_key(&(x, bottom)) { 1 } else { -1 };
            }
            for left in min.0..=max.0 {
                let mut score = 0;
                for right in left..=max.0 {
                    score += columns[(right - min.0) as usize];
                    if score > best.0 && bottom - top >= 3 && right - left >= 3 {
                        best = (score, Some(((left, top), (right, bottom))));
                    }
                }
            }
        }
    }
    best.1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::geometry::Point;

    fn square(at: i32) -> impl Iterator<Item = (Index, Point)> {
        (0..81).map(move |i| ((at + i % 9, at + i / 9), Point::default()))
    }

    #[test]
    fn drops_margin_clues() {
        let clues = [(-1, 2), (-1, 3), (4, 9)].map(|index| (index, Point::default()));
        assert_eq!(trim(&square(0).chain(clues).collect()), Some((square(0).collect(), true)));
    }

    #[test]
    fn keeps_overlapping_grids() {
        let twins: Lattice = square(0).chain(square(6)).collect();
        assert_eq!(trim(&twins), Some((twins, false)));
    }
}
