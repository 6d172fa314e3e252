//! Puzzles as data: the board, its grids, its constraints and its figures, read from and written to JSON.
//!
//! ```
//! use gridlift::puzzle::{Cell, Puzzle, Symbol};
//!
//! let puzzle = Puzzle::from_json(r#"{"version": 1, "givens": ["1...", "..2.", ".3..", "...."]}"#)?;
//! assert_eq!(puzzle.givens.get(Cell::new(1, 2)), Symbol::Digit(2));
//! # Ok::<(), gridlift::puzzle::PuzzleError>(())
//! ```

/// Implements serde's traits through `Display` and `FromStr`.
macro_rules! serde_as_text {
    ($name:ty) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

use std::borrow::Cow;

mod answer;
mod cell;
mod constraint;
mod describe;
mod digits;
pub(crate) mod doubt;
mod error;
pub(crate) mod figure;
pub(crate) mod formula;
mod grid;
mod json;
pub(crate) mod parse;
pub(crate) mod partition;
pub(crate) mod pattern;
pub(crate) mod pretty;
pub(crate) mod report;
pub(crate) mod rule;
pub(crate) mod source;
pub(crate) mod step;
mod symbols;
#[cfg(test)]
mod tests;
pub(crate) mod transcript;
mod validate;

pub use answer::AnswerLine;
pub use cell::Cell;
pub(crate) use cell::connected_groups;
pub use constraint::{Constraint, Direction, Operator};
pub use digits::{Digits, Symbol};
pub(crate) use doubt::{Doubt, DoubtCode};
pub use error::PuzzleError;
pub use figure::{Colour, Figure, Place, Shape, Sort};
pub use grid::{Grid, Layout, Side};
pub use rule::Clue;
pub use symbols::Symbols;
pub(crate) use validate::MAX_CIRCLE_CELLS;

/// One puzzle, as printed.
///
/// A puzzle read from JSON is valid. After building or changing one in code, call [`Puzzle::validate`].
#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    /// The printed digits and stars, and the shape of the board.
    pub givens: Digits,
    /// Digits written in by hand. They never constrain the solution.
    pub entries: Option<Digits>,
    /// What each row, column and region holds, if that is not the digits from 1.
    pub symbols: Option<Symbols>,
    /// The shape of the cells and how they join.
    pub layout: Layout,
    /// The sudokus on the board, at least one. JSON leaves out a single grid with the usual boxes.
    pub grids: Vec<Grid>,
    /// The rules beyond rows, columns and regions.
    pub constraints: Vec<Constraint>,
    /// What is printed and no constraint stands for.
    pub figures: Vec<Figure>,
    /// The rows and columns whose digits a contest asks for, in the order of their labels.
    pub answer_lines: Vec<AnswerLine>,
    /// The printed heading.
    pub title: Option<String>,
    /// The printed rules.
    pub rules_text: Option<String>,
    /// The printed author.
    pub author: Option<String>,
    /// The printed score.
    pub points: Option<serde_json::Number>,
    /// Where the puzzle was read, and how surely.
    pub source: Option<serde_json::Value>,
    foreign: json::ForeignFields,
}

impl Puzzle {
    /// A puzzle with no constraints and one grid with the usual boxes.
    ///
    /// A board that has no usual boxes gets no grid: fill in [`Puzzle::grids`].
    pub fn new(givens: Digits) -> Self {
        Self {
            grids: Grid::usual_for(&givens).into_iter().collect(),
            givens,
            entries: None,
            symbols: None,
            layout: Layout::Square,
            constraints: Vec::new(),
            figures: Vec::new(),
            answer_lines: Vec::new(),
            title: None,
            rules_text: None,
            author: None,
            points: None,
            source: None,
            foreign: json::ForeignFields::default(),
        }
    }

    /// Whether the board is one grid with the usual boxes.
    pub fn has_usual_grid(&self) -> bool {
        matches!(&self.grids[..], [grid] if grid.covers_with_usual_boxes(&self.givens))
    }

    /// Whether gridlift knows every constraint, and nothing that is printed lacks a rule.
    pub fn is_supported(&self) -> bool {
        self.constraints.iter().all(Constraint::is_supported)
            && self.unexplained().next().is_none()
            && !self.has_unexplained_halves()
    }

    /// A copy that spares their cost.
    pub(crate) fn without_figures(&self) -> Self {
        Self {
            givens: self.givens.clone(),
            entries: self.entries.clone(),
            symbols: self.symbols,
            layout: self.layout,
            grids: self.grids.clone(),
            constraints: self.constraints.clone(),
            figures: Vec::new(),
            answer_lines: self.answer_lines.clone(),
            title: self.title.clone(),
            rules_text: self.rules_text.clone(),
            author: self.author.clone(),
            points: self.points.clone(),
            source: self.source.clone(),
            foreign: self.foreign.clone(),
        }
    }

    /// The figures that may stand for a rule.
    pub(crate) fn unexplained(&self) -> impl Iterator<Item = &Figure> {
        self.figures.iter().filter(|figure| !figure.decoration && !self.clues().any(|clue| clue.rule.sees(figure)))
    }

    /// The constraints that a formula defines.
    pub(crate) fn clues(&self) -> impl Iterator<Item = &Clue> {
        self.constraints.iter().filter_map(Constraint::as_clue)
    }

    /// The givens of which a clue speaks, and which may be false.
    pub(crate) fn doubted_givens(&self, clue: &Clue) -> Vec<Cell> {
        match clue.cells() {
            _ if clue.rule.subject() != rule::Subject::Given => Vec::new(),
            [] => self.givens.iter().filter(|(_, symbol)| symbol.is_filled()).map(|(cell, _)| cell).collect(),
            cells => cells.to_vec(),
        }
    }

    /// The givens that the solution must keep.
    pub(crate) fn binding_givens(&self) -> Cow<'_, Digits> {
        let mut givens = Cow::Borrowed(&self.givens);
        self.clues()
            .flat_map(|clue| self.doubted_givens(clue))
            .for_each(|cell| givens.to_mut().set(cell, Symbol::Empty));
        givens
    }

    /// What the houses of one of its grids hold.
    pub(crate) fn symbols_of(&self, grid: &Grid) -> Symbols {
        self.symbols.unwrap_or_else(|| Symbols::usual(grid.size(), self.star_count()))
    }

    /// A symbol as it is printed. Listed symbols are one character each, and the usual digits go on with 10.
    pub(crate) fn printed(&self, symbol: Symbol) -> String {
        match symbol {
            Symbol::Digit(digit) if self.symbols.is_none() => digit.to_string(),
            Symbol::Blank => "-".into(),
            _ => symbol.to_char().into(),
        }
    }

    /// What a symbol counts as in sums and formulas.
    pub(crate) fn value_of(&self, symbol: Symbol) -> u8 {
        match symbol {
            Symbol::Digit(digit) => digit,
            _ => self.symbols.and_then(|symbols| symbols.value(symbol)).unwrap_or(0),
        }
    }

    /// Whether the first grid's regions are half as large as its rows, with no rule that says what they are.
    pub(crate) fn has_unexplained_halves(&self) -> bool {
        !self.constraints.contains(&Constraint::PairedRegions) && self.grids.first().is_some_and(Grid::has_halves)
    }

    /// The first grid, to which diagonals and clues in the margin refer.
    pub(crate) fn grid(&self) -> &Grid {
        &self.grids[0]
    }

    /// The stars in each row, column and region: 0 without a [`Constraint::Stars`].
    pub fn star_count(&self) -> usize {
        let count = |constraint: &Constraint| match constraint {
            Constraint::Stars { count } => Some(*count),
            _ => None,
        };
        self.constraints.iter().find_map(count).unwrap_or(0)
    }

    /// One string for each answer line, read from `solution`.
    pub fn answer_key(&self, solution: &Digits) -> Vec<String> {
        self.answer_lines.iter().map(|line| line.key(solution)).collect()
    }
}
