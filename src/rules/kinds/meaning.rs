//! What a kind makes of the figures on a sheet.

use super::Kind;
use crate::puzzle::Symbol::Digit;
use crate::puzzle::{Cell, Constraint, Digits, Doubt, DoubtCode, Figure, Puzzle, Shape, Sort};

/// So few unmarked places where a mark would fit suggest marks that were missed, not a setter's choice.
const FEW_UNMARKED: usize = 2;

/// The log odds from which it is a guess that marks or words mean nothing.
const UNLIKELY: f32 = 2.0;

/// One way to read some of the figures.
#[derive(Clone, Debug, Default)]
pub(crate) struct Meaning {
    /// `None` for figures that mean nothing.
    pub kind: Option<&'static Kind>,
    /// The figures that it explains, by their place on the sheet.
    pub claims: Vec<usize>,
    pub constraints: Vec<Constraint>,
    /// The log odds against it. A rule costs less than a laxer one for the same marks, so that the strictest wins.
    pub cost: f32,
    pub need: Need,
    /// Looks at the solution for signs of a misreading that the solver cannot catch.
    pub check: Option<Check>,
}

pub(crate) type Check = fn(&[Constraint], &Digits) -> Option<Doubt>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Need {
    /// It competes with the other meanings of its figures.
    #[default]
    Figures,
    /// It competes for its figures only when it is stated or asked for.
    Words,
    /// The board itself demands it.
    Always,
    /// It has no marks, and applies only when it is stated or asked for. A puzzle that it would make unique is told so.
    Offered,
    /// It has no marks, and applies only when it is stated or asked for.
    OnRequest,
}

impl Meaning {
    pub(super) fn unmarked(constraints: Vec<Constraint>, need: Need) -> Self {
        Self { constraints, need, ..Self::default() }
    }

    /// Whether it applies no kind, though the page suggests one.
    pub fn is_guess(&self) -> bool {
        self.kind.is_none() && self.cost >= UNLIKELY
    }

    pub fn is_demanded(&self) -> bool {
        self.need == Need::Always
    }

    /// Whether it takes all marks to be given.
    pub fn is_exhaustive(&self) -> bool {
        self.constraints.iter().any(Constraint::is_exhaustive)
    }

    /// Whether constraints of the same kind have the same parameters too.
    pub fn is_same_rule(&self, others: &[Constraint]) -> bool {
        let [own, other] = [&self.constraints[..], others].map(|all| all.first().and_then(Constraint::as_clue));
        own.zip(other).is_some_and(|(own, other)| own.parameters == other.parameters)
    }

    pub(super) fn by_words(self) -> Self {
        Self { need: Need::Words, ..self }
    }

    pub(super) fn costing(self, cost: f32) -> Self {
        Self { cost, ..self }
    }
}

/// The figures that `pick` accepts: their places and what it made of them. `None` if there are none.
pub(super) fn claim<'a, T>(sheet: &'a Puzzle, pick: impl Fn(&'a Figure) -> Option<T>) -> Option<(Vec<usize>, Vec<T>)> {
    let picked = sheet.figures.iter().enumerate().filter_map(|(place, figure)| Some((place, pick(figure)?)));
    Some(picked.unzip()).filter(|(places, _): &(Vec<_>, Vec<_>)| !places.is_empty())
}

/// The meaning in which each figure that `read` accepts is one constraint.
pub(super) fn read_each(sheet: &Puzzle, read: impl Fn(&Figure) -> Option<Constraint>) -> Vec<Meaning> {
    Vec::from_iter(claim(sheet, read).map(|(claims, constraints)| Meaning {
        claims,
        constraints,
        ..Meaning::default()
    }))
}

/// The meaning in which all the figures that `pick` accepts make up the constraints together.
pub(super) fn read_all<'a, T>(
    sheet: &'a Puzzle,
    pick: impl Fn(&'a Figure) -> Option<T>,
    read: impl FnOnce(Vec<T>) -> Option<Vec<Constraint>>,
) -> Option<Meaning> {
    let (claims, picked) = claim(sheet, pick)?;
    Some(Meaning { claims, constraints: read(picked)?, ..Meaning::default() })
}

pub(in crate::rules) fn shaded(figure: &Figure) -> Option<&[Cell]> {
    (figure.sort == Sort::Shading).then_some(&figure.cells)
}

pub(super) fn line(figure: &Figure) -> Option<&[Cell]> {
    figure.is(Sort::Line, None).then_some(&figure.cells)
}

/// The top left of the four cells round a label that no slash points away from.
pub(super) fn on_corner(figure: &Figure) -> Option<Cell> {
    let is_slashed = matches!(figure.shape, Some(Shape::Slash | Shape::Backslash));
    figure.cells.first().copied().filter(|_| figure.sort == Sort::Corner && !figure.label.is_empty() && !is_slashed)
}

/// Each character as a digit from 1 to 9.
pub(super) fn digits(text: &str) -> Option<Vec<u8>> {
    let characters = text.chars().filter(|&character| character != ' ');
    characters.map(|character| character.to_digit(10).filter(|&digit| digit > 0).map(|digit| digit as u8)).collect()
}

/// All the cells of some groups, in reading order.
pub(super) fn union(groups: &[&[Cell]]) -> Vec<Cell> {
    let mut cells = groups.concat();
    cells.sort();
    cells.dedup();
    cells
}

/// The two meanings of marks between cells: that all are given, and that only some are.
pub(super) fn all_or_some(meaning: impl Fn(bool) -> Option<Meaning>, check: Check) -> Vec<Meaning> {
    let some = meaning(false).map(|some| Meaning { cost: some.cost + 1.0, check: Some(check), ..some });
    meaning(true).into_iter().chain(some).collect()
}

/// A doubt if nearly every pair whose digits `fit` a mark has one.
pub(super) fn nearly_all_marked(marked: &[[Cell; 2]], solution: &Digits, fit: fn(u8, u8) -> bool) -> Option<Doubt> {
    let after = |cell: Cell| {
        [(0, 1), (1, 0)].into_iter().filter_map(move |(down, right)| Some([cell, cell.offset(down, right)?]))
    };
    let fits = |pair: &[Cell; 2]| matches!(pair.map(|cell| solution.get(cell)), [Digit(a), Digit(b)] if fit(a, b));
    let unmarked: Vec<_> =
        solution.cells().flat_map(after).filter(|pair| fits(pair) && !marked.contains(pair)).collect();
    let message = "every other pair that could carry a mark has one, so a mark may have been missed here";
    (unmarked.len() <= FEW_UNMARKED && marked.len() > 4 * FEW_UNMARKED && !unmarked.is_empty())
        .then(|| Doubt::new(DoubtCode::MissedMark, message).at(unmarked.concat()))
}
