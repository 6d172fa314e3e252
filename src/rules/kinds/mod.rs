//! The kinds of sudoku: what each is called, what its rule is, how it is printed and how it is read.
//!
//! A kind is a [`Kind`] static in a small module, and an entry in [`KINDS`].

mod arrow;
mod boards;
mod chess;
mod clone;
mod crossnumber;
mod determinant;
mod diagonal;
mod dots;
mod fortress;
mod groups;
mod killer;
mod lines;
mod little_killer;
mod margins;
mod meaning;
mod on_the_bubble;
mod one_on_one;
mod parity;
mod point_spread;
mod quadruple;
mod signs;
mod stars;
#[cfg(test)]
mod tests;
mod triple_double;

use std::collections::BTreeMap;
use std::fmt;

pub(super) use self::meaning::shaded;
pub(crate) use self::meaning::{Meaning, Need};
use crate::Error;
use crate::puzzle::{Cell, Constraint, Figure, Puzzle, Sort, connected_groups};

/// A kind of sudoku, such as killer. One puzzle may be of several kinds.
pub struct Kind {
    name: &'static str,
    rule: &'static str,
    used: Used,
    /// The figures that print this kind's constraints.
    draw: fn(&Puzzle) -> Vec<Figure>,
    /// The other way: what the printed figures would mean under this kind.
    read: fn(&Puzzle) -> Vec<Meaning>,
}

/// How to tell that a puzzle is of a kind.
enum Used {
    /// It has a constraint of this `type`.
    WithConstraint(&'static str),
    When(fn(&Puzzle) -> bool),
    /// It is of no other kind.
    Otherwise,
}

static KINDS: &[&Kind] = &[
    &boards::CLASSIC,
    &boards::IRREGULAR,
    &parity::ODD,
    &parity::EVEN,
    &diagonal::DIAGONAL,
    &killer::KILLER,
    &margins::OUTSIDE,
    &groups::RENBAN,
    &groups::EXTRA_REGION,
    &dots::CONSECUTIVE,
    &dots::KROPKI,
    &stars::STARS,
    &determinant::DETERMINANT,
    &point_spread::POINT_SPREAD,
    &boards::ELITE_EIGHT,
    &arrow::ARROW,
    &one_on_one::ONE_ON_ONE,
    &on_the_bubble::ON_THE_BUBBLE,
    &crossnumber::CROSSNUMBER,
    &boards::DOUBLE_DRIBBLE,
    &boards::SAMURAI,
    &boards::FAST_BREAK,
    &triple_double::TRIPLE_DOUBLE,
    &boards::WRAP_AROUND,
    &lines::THERMO,
    &lines::PALINDROME,
    &clone::CLONE,
    &fortress::FORTRESS,
    &quadruple::QUADRUPLE,
    &signs::XV,
    &signs::GREATER,
    &margins::SKYSCRAPER,
    &margins::X_SUM,
    &margins::SANDWICH,
    &little_killer::LITTLE_KILLER,
    &chess::ANTI_KNIGHT,
    &chess::ANTI_KING,
];

impl Kind {
    /// Every kind that gridlift knows.
    pub fn all() -> &'static [&'static Self] {
        KINDS
    }

    /// The kind of this name, in either case, with `-` or a space for `_`.
    pub fn named(name: &str) -> Result<&'static Self, Error> {
        let wanted = name.trim().to_lowercase().replace(['-', ' '], "_");
        KINDS.iter().copied().find(|kind| kind.name == wanted).ok_or_else(|| Error::UnknownKind(name.into()))
    }

    /// The kinds that `puzzle` is of: `classic` if no other.
    pub fn of(puzzle: &Puzzle) -> Vec<&'static Self> {
        let kinds: Vec<_> = KINDS.iter().copied().filter(|kind| kind.is_used_by(puzzle)).collect();
        if kinds.is_empty() { vec![&boards::CLASSIC] } else { kinds }
    }

    /// The name in reports and in `--rules`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The rule, in a sentence.
    pub fn rule(&self) -> &'static str {
        self.rule
    }

    pub(crate) fn meanings(&'static self, sheet: &Puzzle) -> Vec<Meaning> {
        (self.read)(sheet).into_iter().map(|meaning| Meaning { kind: Some(self), ..meaning }).collect()
    }

    fn is_used_by(&self, puzzle: &Puzzle) -> bool {
        match self.used {
            Used::WithConstraint(name) => puzzle.constraints.iter().any(|constraint| constraint.type_name() == name),
            Used::When(test) => test(puzzle),
            Used::Otherwise => false,
        }
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Kind {}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// Fills that digits can be read on, and that can be told apart side by side.
pub(crate) const TONES: [[u8; 3]; 9] = [
    [216, 216, 216],
    [190, 218, 245],
    [250, 225, 165],
    [195, 232, 190],
    [245, 198, 205],
    [218, 202, 240],
    [175, 232, 228],
    [240, 242, 160],
    [226, 200, 175],
];

/// The figures that print a puzzle's constraints. No two kinds share a tone.
pub(crate) fn draw(puzzle: &Puzzle) -> Vec<Figure> {
    let (mut figures, mut tones) = (Vec::new(), BTreeMap::new());
    for kind in Kind::of(puzzle) {
        for mut figure in (kind.draw)(puzzle) {
            if figure.sort == Sort::Shading {
                let next = TONES[tones.len() % TONES.len()];
                figure.colour = Some((*tones.entry((kind.name, figure.colour)).or_insert(next)).into());
            }
            figures.push(figure);
        }
    }
    // Nothing says how these look, so an outline in a colour of its own shows where they are.
    let unknown = puzzle.constraints.iter().filter(|constraint| !constraint.is_supported());
    let outlines = unknown.map(|constraint| Figure::new(Sort::Cage, constraint.cells(puzzle)).coloured([215, 105, 0]));
    figures.extend(outlines.filter(|outline| !outline.cells.is_empty()));
    figures
}

/// All that is printed on a puzzle: its own figures, and then those of its constraints.
pub(crate) fn all_figures(puzzle: &Puzzle) -> Vec<Figure> {
    [puzzle.figures.clone(), draw(puzzle)].concat()
}

/// For a kind that has no marks of its own.
fn draw_nothing(_: &Puzzle) -> Vec<Figure> {
    Vec::new()
}

/// Gathers the figures of each constraint.
fn draw_each<F: IntoIterator<Item = Figure>>(puzzle: &Puzzle, draw: impl Fn(&Constraint) -> F) -> Vec<Figure> {
    puzzle.constraints.iter().flat_map(draw).collect()
}

/// Shades `cells` in one tone, with a figure for each connected part.
fn shade(cells: impl IntoIterator<Item = Cell>, tone: usize) -> Vec<Figure> {
    connected_groups(cells)
        .into_iter()
        .map(|cells| Figure::new(Sort::Shading, cells).coloured(TONES[tone % TONES.len()]))
        .collect()
}
