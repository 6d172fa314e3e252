//! The vocabulary of printed figures, into which every kind translates.

use std::collections::BTreeSet;

use crate::puzzle::{Cell, Direction, Side};

/// One thing printed on or beside a board, other than its digits and region borders.
///
/// Text is ASCII, with the operators `+ - * / =`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Figure {
    /// One connected group of shaded cells.
    Shade { cells: Vec<Cell>, tone: Tone },
    /// A large shape in the middle of a cell.
    Shape { cell: Cell, shape: Shape },
    /// A dashed outline, maybe with a small number in its first cell.
    Cage { cells: Vec<Cell>, sum: Option<u32> },
    /// A line along a main diagonal of the first grid.
    Diagonal(Direction),
    /// A thick line through the cells' centres, in order.
    Line { cells: Vec<Cell> },
    /// A ring round one or more cells, and an arrow from it along `path`.
    Arrow { circle: Vec<Cell>, path: Vec<Cell> },
    /// A thick line with a bulb on its first cell.
    Thermo { cells: Vec<Cell> },
    /// A dot or bar on the edge between two cells.
    Dot { pair: [Cell; 2], dot: Dot },
    /// A letter or chevron on the edge between two cells.
    Sign { pair: [Cell; 2], sign: Sign },
    /// A small number or operator, or a number and then an operator, on the edge between two cells.
    EdgeText { pair: [Cell; 2], text: String },
    /// The same on the corner shared by four cells, of which `at` is the top left. A slash points at two of them.
    CornerText { at: Cell, text: String, slash: Option<Direction> },
    /// Digits in a circle on the corner shared by four cells, of which `at` is the top left.
    CornerCircle { at: Cell, digits: Vec<u8> },
    /// Numbers beside the first grid's row or column `index`, counted from 1. Spaces part stacked numbers.
    Margin { side: Side, index: usize, text: String },
    /// A number in the margin with a small arrow that points along `cells`, nearest first.
    Slant { cells: Vec<Cell>, text: String },
    /// A list of words beside the board.
    Words(Vec<String>),
    /// A mark that is none of the above.
    Unknown { cells: Vec<Cell>, note: String },
}

/// Tells apart the shades or colours of one board: equal tones look alike. The first is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Tone(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    /// A filled circle.
    Disc,
    /// An outlined circle.
    Ring,
    Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Dot {
    White,
    Black,
    Bar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sign {
    X,
    V,
    /// A chevron that opens towards the pair's first cell.
    Greater,
}

/// Splits cells into groups that are joined by edges. The groups and their cells come in reading order.
pub(crate) fn connected_groups(cells: impl IntoIterator<Item = Cell>) -> Vec<Vec<Cell>> {
    let mut left: BTreeSet<Cell> = cells.into_iter().collect();
    let mut groups = Vec::new();
    while let Some(first) = left.pop_first() {
        let mut group = vec![first];
        let mut visited = 0;
        while let Some(&cell) = group.get(visited) {
            let steps = [(-1, 0), (0, -1), (0, 1), (1, 0)];
            let neighbours = steps.into_iter().filter_map(|(down, right)| cell.offset(down, right));
            group.extend(neighbours.filter(|neighbour| left.remove(neighbour)));
            visited += 1;
        }
        group.sort();
        groups.push(group);
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_that_touch_only_at_a_corner_are_apart() {
        let [a, b, c] = [Cell::new(0, 0), Cell::new(0, 1), Cell::new(1, 2)];
        assert_eq!(connected_groups([c, b, a]), [vec![a, b], vec![c]]);
    }
}
