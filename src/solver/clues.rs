//! A puzzle taken apart into its printed clues, for conflicts and steps to name.

use std::fmt;

use super::formula::{self, Demand, Demands};
use super::{model::Model, translate};
use crate::puzzle::{Cell, Constraint, Puzzle, Symbol};

/// The smallest thing that a setter could change. Dropping one never takes a solution away.
pub(super) enum Clue<'a> {
    Given(Cell, Symbol),
    Rule(Constraint),
    /// A pair that an exhaustive constraint leaves unmarked.
    NoMark(&'a Constraint, [Cell; 2]),
    Formula(&'a Demand<'a>),
}

impl Clue<'_> {
    pub fn add_to(&self, model: &mut Model, puzzle: &Puzzle) {
        match self {
            Self::Given(cell, symbol) => translate::add_given(model, *cell, *symbol),
            Self::Rule(constraint) => translate::add_constraint(model, puzzle.grid(), constraint),
            Self::NoMark(constraint, pair) => translate::forbid_marks(model, constraint, &[*pair]),
            Self::Formula(demand) => demand.parts.iter().for_each(|part| part.add_to(model)),
        }
    }

    pub fn cells(&self, puzzle: &Puzzle) -> Vec<Cell> {
        match self {
            Self::Given(cell, _) => vec![*cell],
            Self::Rule(constraint) => constraint.cells(puzzle),
            Self::NoMark(_, pair) => pair.to_vec(),
            Self::Formula(demand) => demand.source.cells(),
        }
    }
}

impl fmt::Display for Clue<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Given(cell, Symbol::Digit(digit)) => write!(f, "the {digit} in {cell}"),
            Self::Given(cell, Symbol::Star) => write!(f, "the star in {cell}"),
            Self::Given(cell, symbol) => write!(f, "the {} in {cell}", symbol.to_char()),
            Self::Formula(demand) => demand.source.fmt(f),
            Self::Rule(constraint) => constraint.fmt(f),
            Self::NoMark(_, [a, b]) => write!(f, "the lack of a mark between {a} and {b}"),
        }
    }
}

/// The givens, then the marks, and then what the formulas ask.
pub(super) fn clues<'a>(puzzle: &'a Puzzle, demands: &'a Demands<'a>) -> Vec<Clue<'a>> {
    let givens = puzzle.binding_givens();
    let givens = givens.iter().filter(|(_, symbol)| symbol.is_filled());
    let mut clues: Vec<Clue> = givens.map(|(cell, symbol)| Clue::Given(cell, symbol)).collect();
    for constraint in
        puzzle.constraints.iter().filter(|constraint| constraint.is_supported() && !formula::states(constraint))
    {
        clues.extend(split(constraint).into_iter().map(Clue::Rule));
        let unmarked = translate::unmarked_pairs(constraint, &puzzle.givens);
        clues.extend(unmarked.into_iter().map(|pair| Clue::NoMark(constraint, pair)));
    }
    clues.extend(demands.each.iter().filter(|demand| !demand.parts.is_empty()).map(Clue::Formula));
    clues
}

/// One constraint for each printed mark.
fn split(constraint: &Constraint) -> Vec<Constraint> {
    use Constraint::*;
    fn each<T: Copy>(items: &[T], make: impl Fn(Vec<T>) -> Constraint) -> Vec<Constraint> {
        items.iter().map(|&item| make(vec![item])).collect()
    }
    let exhaustive = false;
    match constraint {
        Odd { cells } => each(cells, |cells| Odd { cells }),
        Even { cells } => each(cells, |cells| Even { cells }),
        &Outside { side, index, ref digits, depth } => each(digits, |digits| Outside { side, index, digits, depth }),
        Consecutive { pairs, .. } => each(pairs, |pairs| Consecutive { pairs, exhaustive }),
        Kropki { white, black, .. } => [
            each(white, |white| Kropki { white, black: Vec::new(), exhaustive }),
            each(black, |black| Kropki { white: Vec::new(), black, exhaustive }),
        ]
        .concat(),
        Xv { x, v, .. } => {
            [each(x, |x| Xv { x, v: Vec::new(), exhaustive }), each(v, |v| Xv { x: Vec::new(), v, exhaustive })]
                .concat()
        }
        _ => vec![constraint.clone()],
    }
}
