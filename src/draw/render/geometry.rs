//! Where cells, their sides and their outlines lie, for squares and hexagons alike.

use std::collections::BTreeSet;

use tiny_skia::{Path, PathBuilder};

use super::scene::{Point, heading, moved};
use crate::draw::glyphs;
use crate::puzzle::{Cell, Figure, Layout, Puzzle};

/// A row and a column, which unlike a cell's may lie off the board.
pub(super) type Place = [isize; 2];

/// The distance between rows of hexagons that are one unit wide.
const HEX_ROW: f32 = 0.866_025_4;

/// For each side, clockwise: the corner at which it starts, from the centre, and the step to the cell beyond it.
type Sides = &'static [(Point, Place)];

const SQUARE: Sides = &[([-0.5, -0.5], [-1, 0]), ([0.5, -0.5], [0, 1]), ([0.5, 0.5], [1, 0]), ([-0.5, 0.5], [0, -1])];
const HEXAGON: Sides = &[
    ([0.0, -2.0 * HEX_ROW / 3.0], [-1, 0]),
    ([0.5, -HEX_ROW / 3.0], [0, 1]),
    ([0.5, HEX_ROW / 3.0], [1, 1]),
    ([0.0, 2.0 * HEX_ROW / 3.0], [1, 0]),
    ([-0.5, HEX_ROW / 3.0], [0, -1]),
    ([-0.5, -HEX_ROW / 3.0], [-1, -1]),
];

pub(super) fn place(cell: Cell) -> Place {
    [cell.row as isize, cell.col as isize]
}

pub(super) struct Geometry<'a> {
    pub puzzle: &'a Puzzle,
    sides: Sides,
}

impl<'a> Geometry<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, sides: if puzzle.layout == Layout::Hex { HEXAGON } else { SQUARE } }
    }

    pub fn side_count(&self) -> usize {
        self.sides.len()
    }

    pub fn centre(&self, cell: Cell) -> Point {
        self.centre_of(place(cell))
    }

    pub fn centre_of(&self, place: Place) -> Point {
        let [row, col] = place.map(|index| index as f32);
        if self.puzzle.layout == Layout::Hex { [col - row / 2.0, row * HEX_ROW] } else { [col + 0.5, row + 0.5] }
    }

    /// The places that a figure is drawn through, round or amid. A valid one has at least one, unless it is a list.
    pub fn places(&self, figure: &Figure) -> Vec<Place> {
        figure.drawn_at().into_iter().map(|place| place.map(|at| at as isize - 1)).collect()
    }

    /// The mean of a figure's places.
    pub fn amid(&self, figure: &Figure) -> Point {
        let places = self.places(figure);
        places.iter().fold([0.0; 2], |sum, &place| moved(sum, self.centre_of(place), 1.0 / places.len() as f32))
    }

    /// The centres of two cells; on a torus, the second is moved to its copy nearest the first.
    pub fn pair(&self, [first, second]: [Cell; 2]) -> [Point; 2] {
        let (from, mut to) = (self.centre(first), self.centre(second));
        if self.puzzle.layout == Layout::Torus {
            let periods = [self.puzzle.givens.cols(), self.puzzle.givens.rows()].map(|period| period as f32);
            to = [0, 1].map(|axis| to[axis] - ((to[axis] - from[axis]) / periods[axis]).round() * periods[axis]);
        }
        [from, to]
    }

    /// The board position that a place shows, which on a torus wraps round. It may be a hole.
    pub fn cell_at(&self, [row, col]: Place) -> Option<Cell> {
        let (rows, cols) = (self.puzzle.givens.rows() as isize, self.puzzle.givens.cols() as isize);
        let is_shown = self.puzzle.layout == Layout::Torus || (0..rows).contains(&row) && (0..cols).contains(&col);
        is_shown.then(|| Cell::new(row.rem_euclid(rows) as usize, col.rem_euclid(cols) as usize))
    }

    /// The place beyond a side.
    pub fn across(&self, [row, col]: Place, side: usize) -> Place {
        let [down, right] = self.sides[side].1;
        [row + down, col + right]
    }

    /// The two ends of a side.
    pub fn side(&self, place: Place, side: usize) -> [Point; 2] {
        let centre = self.centre_of(place);
        [side, (side + 1) % self.side_count()].map(|side| moved(centre, self.sides[side].0, 1.0))
    }

    /// The border of a group of cells, `inset` inside it. Holes wind the other way, so it can be filled.
    pub fn outline(&self, places: impl IntoIterator<Item = Place>, inset: f32) -> Option<Path> {
        let group: BTreeSet<Place> = places.into_iter().collect();
        let sides = group.iter().flat_map(|&place| (0..self.side_count()).map(move |side| (place, side)));
        let mut border: BTreeSet<_> =
            sides.filter(|&(place, side)| !group.contains(&self.across(place, side))).collect();
        let mut path = PathBuilder::new();
        while let Some(mut edge) = border.first().copied() {
            let mut corners = Vec::new();
            while border.remove(&edge) {
                let next = self.next_edge(edge, &group);
                corners.push(self.inset_corner(edge, next.1, inset));
                edge = next;
            }
            glyphs::trace(&mut path, corners);
            path.close();
        }
        path.finish()
    }

    /// Turns about the end of an edge, through the group's cells, to the next edge of its border.
    fn next_edge(&self, (mut place, side): (Place, usize), group: &BTreeSet<Place>) -> (Place, usize) {
        let count = self.side_count();
        let mut side = (side + 1) % count;
        while group.contains(&self.across(place, side)) {
            place = self.across(place, side);
            side = (side + count / 2 + 1) % count;
        }
        (place, side)
    }

    /// Where an edge and the next one meet once both are moved inwards.
    fn inset_corner(&self, (place, side): (Place, usize), next_side: usize, inset: f32) -> Point {
        let outwards = |side| heading(self.centre_of(place), self.centre_of(self.across(place, side)));
        let (a, b) = (outwards(side), outwards(next_side));
        moved(self.side(place, side)[1], [a[0] + b[0], a[1] + b[1]], -inset / (1.0 + a[0] * b[0] + a[1] * b[1]))
    }
}
