//! The kinds of sudoku: what each is called, what its rule is, how it is printed and how it is read.
//!
//! Most are files in `rules/`. One with a constraint type, a board or a way of being read of its own is a [`Kind`]
//! static in a small module here, and an entry in [`CODED`].

mod arrow;
mod boards;
mod chess;
mod clone;
mod crossnumber;
mod defined;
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
use std::sync::{Arc, LazyLock};

use itertools::Itertools;

pub(super) use self::meaning::shaded;
pub(crate) use self::meaning::{Meaning, Need};
use crate::Error;
use crate::puzzle::rule::{Rule, RuleFile};
use crate::puzzle::{Cell, Clue, Constraint, Figure, Puzzle, Shape, Sort, connected_groups};

/// A kind of sudoku, such as killer. One puzzle may be of several kinds.
pub struct Kind {
    name: &'static str,
    /// Empty if its file says it.
    rule: &'static str,
    /// A user's file. A built-in one is found by the name.
    own_file: Option<&'static RuleFile>,
    used: Used,
    /// The figures that print this kind's constraints.
    draw: fn(&Puzzle) -> Vec<Figure>,
    /// The other way: what the printed figures would mean under this kind.
    read: fn(&Puzzle) -> Vec<Meaning>,
    pub(super) traits: Traits,
}

/// How the interpreter and the wording treat a kind.
pub(super) struct Traits {
    /// The general rule of "rows, columns and regions" states it well enough.
    pub is_unspoken: bool,
    /// The sentences about the board, which every puzzle gets, state its rule.
    pub is_in_board_rules: bool,
    /// The kind that one wording often covers too.
    pub twin: Option<&'static Kind>,
    /// It contradicts its twin, so one stands in for the other only if both are stated.
    pub opposes_twin: bool,
    has_converse: bool,
    is_drawn_as_lines: bool,
    has_no_marks: bool,
    /// Its marks are taken for it unless something says otherwise, so it is never a mere guess.
    pub owns_its_marks: bool,
    /// It takes only shading of certain shapes, which seldom come about for another rule.
    pub is_told_by_shapes: bool,
}

impl Traits {
    const NONE: Self = Self {
        is_unspoken: false,
        is_in_board_rules: false,
        twin: None,
        opposes_twin: false,
        has_converse: false,
        is_drawn_as_lines: false,
        has_no_marks: false,
        owns_its_marks: false,
        is_told_by_shapes: false,
    };
}

/// How to tell that a puzzle is of a kind.
enum Used {
    /// It has a constraint of this `type`.
    WithConstraint(&'static str),
    When(fn(&Puzzle) -> bool),
    /// It is of no other kind.
    Otherwise,
    /// It has a clue of this kind's file.
    WithClue,
}

static CODED: &[&Kind] = &[
    &boards::CLASSIC,
    &boards::IRREGULAR,
    &boards::DEFICIT,
    &boards::SURPLUS,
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

/// Naming a file parses nothing, so this costs a plain puzzle next to no time.
static FILES: LazyLock<Vec<Kind>> = LazyLock::new(|| {
    let names = RuleFile::built_in_names().filter(|name| CODED.iter().all(|kind| kind.name != *name));
    names.map(|name| Kind { name, ..Kind::PLAIN }).collect()
});
static ALL: LazyLock<Vec<&Kind>> = LazyLock::new(|| CODED.iter().copied().chain(&*FILES).collect());

impl Kind {
    /// A kind that is its file and nothing else.
    const PLAIN: Self = Self {
        name: "",
        rule: "",
        own_file: None,
        used: Used::WithClue,
        draw: draw_nothing,
        read: |_| Vec::new(),
        traits: Traits::NONE,
    };

    /// Every built-in kind. A [`Rulebook`](crate::Rulebook) has a user's too.
    pub fn all() -> &'static [&'static Self] {
        &ALL
    }

    /// The built-in kind of this name, in either case, with `-` or a space for `_`.
    pub fn named(name: &str) -> Result<&'static Self, Error> {
        let wanted = plain_name(name);
        ALL.iter().copied().find(|kind| kind.name == wanted).ok_or_else(|| Error::UnknownKind(name.into()))
    }

    /// The built-in kinds that `puzzle` is of: `classic` if it has no other rule.
    pub fn of(puzzle: &Puzzle) -> Vec<&'static Self> {
        Self::among(&[], puzzle)
    }

    /// The name in reports and in `--rules`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The rule, in a sentence.
    pub fn rule(&self) -> &'static str {
        self.file().map_or(self.rule, |file| &file.sentence)
    }

    /// What headings call it.
    pub fn titles(&self) -> Vec<&'static str> {
        let of_file = |file: &'static RuleFile| file.rule.fields.titles.iter().map(String::as_str).collect();
        let built_in =
            || RuleFile::built_in_titles(self.name).map_or_else(|| super::wording::titles(self), <[_]>::to_vec);
        self.own_file.map_or_else(built_in, of_file)
    }

    /// The text of its rule file, if a formula defines it.
    pub fn source(&self) -> Option<&'static str> {
        self.file().map(|file| &*file.text)
    }

    /// Its definition as it stands under a puzzle's `rules`, if a formula defines it.
    pub fn definition(&self) -> Option<serde_json::Value> {
        self.file().map(|file| serde_json::json!(file.rule.fields))
    }

    /// Whether it has a type of constraint or a board of its own. Any other kind's constraints are its figures.
    pub fn is_coded(&self) -> bool {
        !matches!(self.used, Used::WithClue)
    }

    pub(crate) fn coded() -> &'static [&'static Self] {
        CODED
    }

    /// Like [`Kind::of`], with the user's `own` kinds first in line for each clue.
    pub(crate) fn among(own: &[&'static Self], puzzle: &Puzzle) -> Vec<&'static Self> {
        let mut kinds: Vec<_> = Self::coded_in(puzzle).collect();
        for name in puzzle.clues().map(Clue::name).unique() {
            let kind = own.iter().chain(&*ALL).copied().find(|kind| kind.name == name);
            kinds.extend(kind.filter(|kind| !kinds.contains(kind)));
        }
        if kinds.is_empty() && puzzle.clues().next().is_none() { vec![&boards::CLASSIC] } else { kinds }
    }

    /// The kinds of its board, and of those constraints that are no clues.
    pub(crate) fn coded_in(puzzle: &Puzzle) -> impl Iterator<Item = &'static Self> {
        CODED.iter().copied().filter(|kind| match kind.used {
            Used::WithConstraint(name) => puzzle.constraints.iter().any(|constraint| is_listed_as(constraint, name)),
            Used::When(test) => test(puzzle),
            Used::Otherwise | Used::WithClue => false,
        })
    }

    pub(super) fn interned(file: RuleFile) -> &'static Self {
        let file: &'static RuleFile = Box::leak(file.into());
        Box::leak(Self { name: &file.rule.name, own_file: Some(file), ..Self::PLAIN }.into())
    }

    pub(crate) fn file(&self) -> Option<&'static RuleFile> {
        self.own_file.or_else(|| RuleFile::built_in(self.name))
    }

    pub(crate) fn is_classic(&self) -> bool {
        matches!(self.used, Used::Otherwise)
    }

    pub(super) fn is_users(&self) -> bool {
        self.own_file.is_some()
    }

    /// Whether its figures have a look that no other kind's have, and so state it without a word.
    pub(super) fn owns_its_look(&self) -> bool {
        let mut files = self.own_file.into_iter().chain(RuleFile::built_in(self.name));
        files.any(|file| file.rule.fields.look.shape == Some(Shape::Candidates))
    }

    /// Whether only words can state it.
    pub(super) fn has_no_marks(&self) -> bool {
        self.traits.has_no_marks || self.file().is_some_and(|file| file.rule.subject().sort().is_none())
    }

    /// Whether its marks may or may not all be given.
    pub(super) fn has_converse(&self) -> bool {
        self.traits.has_converse || (!self.is_coded() && self.file().is_some_and(|file| file.rule.unmarked.is_some()))
    }

    /// Whether its name followed by "Lines" is no other kind's.
    pub(super) fn is_drawn_as_lines(&self) -> bool {
        self.traits.is_drawn_as_lines
            || self.file().is_some_and(|file| file.rule.subject().sort().is_some_and(Sort::is_path))
    }

    pub(super) fn is_called(&self, name: &str) -> bool {
        plain_name(self.name) == plain_name(name)
    }

    /// Whether it is the other, or that one's twin.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self == other || self.traits.twin == Some(other)
    }

    pub(crate) fn meanings(&'static self, sheet: &Puzzle) -> Vec<Meaning> {
        let file = if self.is_coded() { None } else { self.file() };
        let meanings = file.map_or_else(|| (self.read)(sheet), |file| defined::read(&file.rule, sheet));
        meanings.into_iter().map(|meaning| Meaning { kind: Some(self), ..meaning }).collect()
    }
}

fn plain_name(name: &str) -> String {
    name.trim().to_lowercase().replace(['-', ' '], "_")
}

fn is_listed_as(constraint: &Constraint, type_name: &str) -> bool {
    constraint.type_name() == type_name && constraint.as_clue().is_none()
}

/// Gives a user's rule the figures of the coded kind, or of the type of constraint, whose name it has taken.
pub(super) fn replace_coded(puzzle: &mut Puzzle, rule: &Arc<Rule>) {
    let replaced = Kind::coded_in(puzzle).find_map(|kind| match kind.used {
        Used::WithConstraint(type_name) if [kind.name, type_name].contains(&&*rule.name) => Some((kind, type_name)),
        _ => None,
    });
    let Some((kind, type_name)) = replaced else { return };
    let mut clues: Vec<Clue> = match rule.subject().sort() {
        Some(sort) => {
            let figures = (kind.draw)(puzzle).into_iter().flat_map(|figure| defined::as_figures_of(sort, &figure));
            figures.map(|figure| Clue::new(rule, figure)).collect()
        }
        None => vec![Clue::on(rule, [])],
    };
    let old = puzzle.constraints.extract_if(.., |constraint| is_listed_as(constraint, type_name)).collect_vec();
    clues.extend(old.iter().any(Constraint::is_exhaustive).then(|| Clue::all_given(rule)));
    puzzle.constraints.extend(clues.into_iter().map(Constraint::from));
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
    for kind in Kind::coded_in(puzzle) {
        for mut figure in (kind.draw)(puzzle) {
            if figure.sort == Sort::Shading {
                let next = TONES[tones.len() % TONES.len()];
                figure.colour = Some((*tones.entry((kind.name, figure.colour)).or_insert(next)).into());
            }
            figures.push(figure);
        }
    }
    for clue in puzzle.clues() {
        for mut figure in clue.drawn() {
            let is_shading = figure.spelt_out()[0].sort == Sort::Shading;
            if is_shading && figure.colour.is_none() {
                let next = TONES[tones.len() % TONES.len()];
                figure.colour = Some((*tones.entry((clue.name(), None)).or_insert(next)).into());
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
