//! The puzzles that a sheet may be: every way to give each figure one meaning.

use super::decoration::{decoration, irrelevant};
use super::guide::{DEPARTURE, Guide};
use crate::puzzle::report::Doubt;
use crate::puzzle::transcript::{Figure, Sheet};
use crate::puzzle::{Constraint, Digits, Puzzle};
use crate::rules::Kind;
use crate::rules::kinds::{Meaning, Need};

/// The log odds against a rule that nothing on the page shows.
const UNMARKED: f32 = 2.0;
/// Bounds the combinations on a board with many families of marks.
const MOST_CANDIDATES: usize = 64;

#[derive(Clone)]
pub(super) struct Candidate {
    meanings: Vec<Meaning>,
    pub puzzle: Puzzle,
    pub cost: f32,
}

impl Candidate {
    fn new(sheet: &Sheet, meanings: Vec<Meaning>) -> Self {
        let mut puzzle = sheet.puzzle.clone();
        puzzle.constraints = meanings.iter().flat_map(|meaning| meaning.constraints.clone()).collect();
        let is_claimed = |place: &usize| meanings.iter().any(|meaning| meaning.claims.contains(place));
        let unclaimed = (0..sheet.figures.len()).filter(|place| !is_claimed(place));
        puzzle.constraints.extend(unclaimed.map(|place| unknown(&sheet.figures[place])));
        Self { cost: meanings.iter().map(|meaning| meaning.cost).sum(), meanings, puzzle }
    }

    /// What the meanings find suspicious in the solution.
    pub fn doubts(&self, solution: &Digits) -> Vec<Doubt> {
        self.meanings.iter().filter_map(|meaning| meaning.check?(&meaning.constraints, solution)).collect()
    }

    /// Whether it rests on a rule that nothing on the page shows, or ignores shading that follows no pattern.
    pub fn is_guesswork(&self) -> bool {
        let is_guess = |m: &Meaning| m.cost >= UNMARKED && (m.claims.is_empty() || m.constraints.is_empty());
        self.meanings.iter().any(is_guess)
    }

    /// The same, with the figures that have many meanings left unexplained. `None` if it has no such figure.
    pub fn unexplained(&self, sheet: &Sheet) -> Option<Self> {
        let is_open_ended = |&place: &usize| {
            matches!(sheet.figures[place], Figure::Shade { .. } | Figure::Line { .. } | Figure::Margin { .. })
        };
        let is_open = |meaning: &Meaning| !meaning.constraints.is_empty() && meaning.claims.iter().all(is_open_ended);
        let kept: Vec<_> = self.meanings.iter().filter(|m| m.claims.is_empty() || !is_open(m)).cloned().collect();
        (kept.len() < self.meanings.len()).then(|| Self::new(sheet, kept))
    }
}

pub(super) struct Candidates {
    /// Cheapest first, and never empty. A figure that no meaning explains is an unknown constraint.
    pub ranked: Vec<Candidate>,
    unmarked: Vec<Meaning>,
}

impl Candidates {
    /// If kinds are asked for, only those count. A kind that is named applies even where it has no marks.
    pub fn of(sheet: &Sheet, guide: &Guide) -> Self {
        let mut marked = irrelevant(sheet, guide.allows_decoration);
        marked.extend(decoration(sheet));
        let (mut always, mut stated, mut unmarked) = (Vec::new(), Vec::new(), Vec::new());
        let named = |meaning| Meaning { check: None, ..meaning };
        for &kind in Kind::all() {
            let (is_asked, is_free) = (guide.is_asked(kind), guide.asked.is_none());
            let meanings = kind.meanings(sheet);
            let has_marks = meanings.iter().any(|meaning| meaning.need == Need::Figures);
            for meaning in meanings {
                match meaning.need {
                    Need::Always => always.push(meaning),
                    Need::Figures if is_asked || is_free => marked.push(guide.weigh(kind, meaning)),
                    Need::IfAmbiguous | Need::OnRequest if is_asked && !has_marks => always.push(named(meaning)),
                    Need::IfAmbiguous | Need::OnRequest if guide.is_stated(kind) && !has_marks => {
                        stated.push(named(meaning))
                    }
                    Need::IfAmbiguous if is_free => unmarked.push(Meaning { cost: UNMARKED, ..meaning }),
                    _ => {}
                }
            }
        }
        marked.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let mut covers = Vec::new();
        cover(&marked, sheet.figures.len(), 0, &mut Vec::new(), &mut covers);
        let departure = [Meaning { cost: DEPARTURE, ..Meaning::default() }];
        let extras = if stated.is_empty() { vec![&stated[..]] } else { vec![&stated[..], &departure] };
        let mut ranked = Vec::new();
        for (cover, extra) in covers.iter().flat_map(|cover| extras.iter().map(move |extra| (cover, extra))) {
            ranked.push(Candidate::new(sheet, cover.iter().copied().chain(&always).chain(*extra).cloned().collect()));
        }
        let unknowns =
            |candidate: &Candidate| candidate.puzzle.constraints.iter().filter(|c| !c.is_supported()).count();
        let fewest = ranked.iter().map(unknowns).min();
        ranked.retain(|candidate| Some(unknowns(candidate)) == fewest);
        ranked.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        Self { ranked, unmarked }
    }

    /// A candidate that has many solutions, with each rule added that needs no marks.
    pub fn tightened(&self, sheet: &Sheet, loose: &Candidate) -> Vec<Candidate> {
        let with = |extra: &Meaning| Candidate::new(sheet, loose.meanings.iter().chain([extra]).cloned().collect());
        self.unmarked.iter().map(with).collect()
    }
}

/// Gives the first open figure from `from` each meaning that is still free, and goes on.
fn cover<'a>(
    all: &'a [Meaning],
    count: usize,
    from: usize,
    chosen: &mut Vec<&'a Meaning>,
    out: &mut Vec<Vec<&'a Meaning>>,
) {
    let is_open = |place: &usize| !chosen.iter().any(|meaning| meaning.claims.contains(place));
    let free: Vec<&Meaning> = all.iter().filter(|meaning| meaning.claims.iter().all(is_open)).collect();
    let Some(place) = (from..count).find(|place| free.iter().any(|meaning| meaning.claims.contains(place))) else {
        out.push(chosen.clone());
        return;
    };
    for meaning in free.into_iter().filter(|meaning| meaning.claims.contains(&place)) {
        if out.len() < MOST_CANDIDATES {
            chosen.push(meaning);
            cover(all, count, place + 1, chosen, out);
            chosen.pop();
        }
    }
}

fn unknown(figure: &Figure) -> Constraint {
    let (cells, note) = match figure {
        Figure::Unknown { cells, note } => (cells.clone(), note.clone()),
        Figure::Shade { cells, .. } => (cells.clone(), "shading".into()),
        Figure::Shape { cell, .. } => (vec![*cell], "a shape in a cell".into()),
        Figure::Cage { cells, .. } => (cells.clone(), "a cage".into()),
        Figure::Diagonal(_) => (Vec::new(), "a marked diagonal".into()),
        Figure::Line { cells } => (cells.clone(), "a line".into()),
        Figure::Arrow { circle, path } => ([&circle[..], path].concat(), "an arrow".into()),
        Figure::Thermo { cells } => (cells.clone(), "a thermometer".into()),
        Figure::Dot { pair, .. } => (pair.to_vec(), "a dot or bar".into()),
        Figure::Sign { pair, .. } => (pair.to_vec(), "a sign on an edge".into()),
        Figure::EdgeText { pair, text } => (pair.to_vec(), format!("{text} on an edge")),
        Figure::CornerText { at, text, .. } => (at.block(2).collect(), format!("{text} on a corner")),
        Figure::CornerCircle { at, .. } => (at.block(2).collect(), "circled digits".into()),
        Figure::Margin { side, index, text } => {
            (Vec::new(), format!("{text} in the margin ({side:?} {index})").to_lowercase())
        }
        Figure::Slant { cells, text } => (cells.clone(), format!("{text} with a slanted arrow")),
        Figure::Words(_) => (Vec::new(), "a list of words".into()),
    };
    Constraint::Unknown { cells, note }
}
