//! Positions on the board.

use std::collections::BTreeSet;
use std::{fmt, str::FromStr};

use super::PuzzleError;

/// A position on the board, counted from 0. As text it counts from 1: the top left is `r1c1`.
///
/// Cells sort in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Rows above this cell.
    pub row: usize,
    /// Columns left of this cell.
    pub col: usize,
}

impl Cell {
    /// The cell in this row and column, both counted from 0.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The cell so many steps down and right, unless that is above or left of the board.
    pub fn offset(self, down: isize, right: isize) -> Option<Self> {
        Some(Self::new(self.row.checked_add_signed(down)?, self.col.checked_add_signed(right)?))
    }

    /// The cells from this one to the edge of a board of so many rows and columns.
    pub(crate) fn ray(self, (down, right): (isize, isize), rows: usize, cols: usize) -> Vec<Self> {
        let cells = std::iter::successors(Some(self), |cell| cell.offset(down, right));
        cells.take_while(|cell| cell.row < rows && cell.col < cols).collect()
    }

    /// One step down and right, each from -1 to 1.
    pub(crate) fn step_towards(self, other: Self) -> (isize, isize) {
        (other.row.cmp(&self.row) as isize, other.col.cmp(&self.col) as isize)
    }

    /// The `side` by `side` cells whose top left is this one, in reading order.
    pub fn block(self, side: usize) -> impl Iterator<Item = Self> {
        (0..side * side).map(move |i| Self::new(self.row.saturating_add(i / side), self.col.saturating_add(i % side)))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row.saturating_add(1), self.col.saturating_add(1))
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Cell {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let parse = || {
            let (row, col) = text.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
            Some(Self::new(index_from_ordinal(row)?, index_from_ordinal(col)?))
        };
        parse().ok_or_else(|| PuzzleError::new("", format!("{text:?} is not a cell such as r1c1")))
    }
}

serde_as_text!(Cell);

/// Turns a row or column number counted from 1 into an index.
pub(super) fn index_from_ordinal(text: &str) -> Option<usize> {
    let number: u16 = text.parse().ok().filter(|_| !text.starts_with('+'))?;
    usize::from(number).checked_sub(1)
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
