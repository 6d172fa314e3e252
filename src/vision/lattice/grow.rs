//! Gives centres integer coordinates: seed at one convincing cell, then predict each next one from its neighbours.

use std::collections::{BTreeMap, VecDeque};

use super::centres::Centre;
use crate::input::geometry::Point;

/// Steps along the two axes of a lattice, from an arbitrary cell.
pub(super) type Index = (i32, i32);
pub(super) type Lattice = BTreeMap<Index, Point>;

/// How far a centre may lie from its predicted place, in cells.
const TOLERANCE: f32 = 0.24;
const FEWEST_CELLS: usize = 12;
const STEPS: [Index; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// Every lattice among the centres. Each centre joins at most one.
pub(super) fn lattices(centres: &[Centre]) -> Vec<Lattice> {
    let mut free = vec![true; centres.len()];
    let mut found = Vec::new();
    for (seed, centre) in centres.iter().enumerate() {
        let Some(axes) = free[seed].then(|| axes_at(centre, centres)).flatten() else { continue };
        let mut still_free = free.clone();
        still_free[seed] = false;
        let lattice = grow(centre.at, axes, centres, &mut still_free);
        if lattice.len() >= FEWEST_CELLS {
            free = still_free;
            found.push(tightest_axes(lattice));
        }
    }
    found
}

/// The two shortest steps that lead to a neighbour both forwards and backwards.
fn axes_at(seed: &Centre, centres: &[Centre]) -> Option<[Point; 2]> {
    let is_near = |step: &Point| (0.6..1.6).contains(&(step.length() / seed.size));
    let mut steps: Vec<Point> = centres.iter().map(|other| other.at - seed.at).filter(is_near).collect();
    steps.sort_by(|a, b| a.length().total_cmp(&b.length()));
    let leads_to_centre = |step: Point| steps.iter().any(|other| other.distance(step) < TOLERANCE * seed.size);
    let mut both_ways = steps.iter().copied().filter(|&step| leads_to_centre(step * -1.0));
    let first = both_ways.next()?;
    let second = both_ways.find(|step| first.cross(*step).abs() > 0.7 * first.length() * step.length())?;
    let cell_area = first.cross(second).abs() / seed.size.powi(2);
    (0.55..1.6).contains(&cell_area).then_some([first, second])
}

fn grow(seed: Point, axes: [Point; 2], centres: &[Centre], free: &mut [bool]) -> Lattice {
    let mut lattice = Lattice::from([((0, 0), seed)]);
    let mut queue = VecDeque::from(STEPS);
    while let Some(index) = queue.pop_front() {
        if lattice.contains_key(&index) {
            continue;
        }
        let Some(expected) = predict(&lattice, index, axes) else { continue };
        let fits = |&i: &usize| free[i] && centres[i].at.distance(expected) < TOLERANCE * centres[i].size;
        if let Some(found) = (0..centres.len()).find(fits) {
            free[found] = false;
            lattice.insert(index, centres[found].at);
            queue.extend(STEPS.map(|(dx, dy)| (index.0 + dx, index.1 + dy)));
        }
    }
    lattice
}

/// Continues the straight runs and completes the parallelograms that end at `index`.
fn predict(lattice: &Lattice, index: Index, axes: [Point; 2]) -> Option<Point> {
    let at = |dx: i32, dy: i32| lattice.get(&(index.0 + dx, index.1 + dy)).copied();
    let mut guesses = Vec::new();
    for (dx, dy) in STEPS {
        guesses.extend((|| Some(at(dx, dy)? * 2.0 - at(2 * dx, 2 * dy)?))());
        guesses.extend((|| Some(at(dx, dy)? + at(-dy, dx)? - at(dx - dy, dy + dx)?))());
    }
    if guesses.is_empty() {
        return STEPS.iter().find_map(|&(dx, dy)| Some(at(dx, dy)? - axes[0] * dx as f32 - axes[1] * dy as f32));
    }
    Some(guesses.iter().fold(Point::default(), |sum, &guess| sum + guess) * (1.0 / guesses.len() as f32))
}

/// Hexagons, and squares seen at a slant, offer three pairs of axes. The board's own pair boxes it in most tightly.
fn tightest_axes(lattice: Lattice) -> Lattice {
    let shears: [Index; 5] = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)];
    let shear = |(x, y): Index, (a, b): Index| (x + a * y, y + b * x);
    let boxed = |by: Index| {
        let (min, max) = bounds(lattice.keys().map(|&index| shear(index, by)));
        let area = (max.0 - min.0 + 1) * (max.1 - min.1 + 1);
        // Grids that overlap along a diagonal can gain a little from a shear, and must not.
        area * if by == (0, 0) { 2 } else { 3 }
    };
    let best = shears.into_iter().min_by_key(|&by| boxed(by)).unwrap_or_default();
    lattice.into_iter().map(|(index, point)| (shear(index, best), point)).collect()
}

/// The least and the greatest coordinates.
pub(super) fn bounds(indices: impl Iterator<Item = Index>) -> (Index, Index) {
    indices.fold(((i32::MAX, i32::MAX), (i32::MIN, i32::MIN)), |(min, max), (x, y)| {
        ((min.0.min(x), min.1.min(y)), (max.0.max(x), max.1.max(y)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(side: i32, place: impl Fn(f32, f32) -> Point) -> Vec<Centre> {
        let centre = |i: i32| Centre { at: place((i % side) as f32, (i / side) as f32), size: 20.0, strength: 1.0 };
        (0..side * side).map(centre).collect()
    }

    fn shapes(centres: &[Centre]) -> Vec<(usize, i32, i32)> {
        let shape = |lattice: &Lattice| {
            let (min, max) = bounds(lattice.keys().copied());
            (lattice.len(), max.0 - min.0 + 1, max.1 - min.1 + 1)
        };
        lattices(centres).iter().map(shape).collect()
    }

    #[test]
    fn follows_a_curved_page_around_a_missed_cell() {
        let mut centres = board(9, |x, y| Point::new(20.0 * x + y, 20.0 * y + 12.0 * (x / 3.0).sin()));
        centres.remove(40);
        assert_eq!(shapes(&centres), [(80, 9, 9)]);
    }

    #[test]
    fn keeps_neighbouring_boards_apart() {
        let mut centres = board(9, |x, y| Point::new(20.0 * x, 20.0 * y));
        centres.extend(board(6, |x, y| Point::new(190.0 + 20.0 * x, 20.0 * y)));
        assert_eq!(shapes(&centres), [(81, 9, 9), (36, 6, 6)]);
    }

    #[test]
    fn finds_the_axes_of_a_rhombus_of_hexagons() {
        assert_eq!(shapes(&board(9, |x, y| Point::new(20.0 * x - 10.0 * y, 17.0 * y))), [(81, 9, 9)]);
    }
}
