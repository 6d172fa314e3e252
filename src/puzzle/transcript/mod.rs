//! What is printed, with no thought of what it means. This is the one seam between reading and rules.
//!
//! A file that lists its drawings gives figures at once. A picture gives a [`Drawing`], which has the likeliest mark at
//! each site and its rivals, and any choice among those is grouped into figures here.

mod answer_lines;
mod areas;
mod caption;
mod drawing;
mod evidence;
mod frame;
mod looks;
mod mark;
mod overlap;
mod paths;
mod play;
mod reading;
mod regions;
mod split_cages;
mod suspicion;
#[cfg(test)]
mod tests;
mod torus;

use std::collections::BTreeSet;
use std::sync::Arc;

pub(crate) use self::caption::Caption;
pub(crate) use self::drawing::{Drawing, Guesses, Marker, Marks, Rival, is_printed, log_odds, probability, yes_or_no};
pub(crate) use self::evidence::{DOUBT_MARGIN, Evidence};
pub(crate) use self::frame::Frame;
pub(crate) use self::looks::{Form, Look};
pub(crate) use self::mark::{Mark, Pair, Site, Spot};
pub(crate) use self::paths::ordered;
pub(crate) use self::play::Play;
pub(crate) use self::suspicion::{Cause, Suspect, Suspicion, pooled};
use super::{Constraint, Digits, Doubt, DoubtCode, Figure, Puzzle};

/// One board as it is printed. It holds no pixel, and no rule has been worked out for it.
#[derive(Clone)]
pub(crate) struct Transcript {
    /// The likeliest reading: the board, its digits, its figures, its heading and its rules as text. No constraints.
    pub printed: Puzzle,
    /// Whether that text came as letters, and so holds no misread word.
    pub is_text_exact: bool,
    pub declared: Declared,
    /// The other readings of a picture. A file has none.
    pub evidence: Option<Evidence>,
    /// What could not be seen, which no rule can settle.
    pub doubts: Vec<Doubt>,
    pub standing: Standing,
    /// The solved example that is printed with its rules.
    pub example: Option<Arc<Example>>,
}

/// A small puzzle that shows what the rules mean.
pub(crate) struct Example {
    /// As in a transcript: figures, and no constraints.
    pub printed: Puzzle,
    pub solution: Digits,
}

/// What a file itself says of its rules, as an f-puzzles field does by its name.
#[derive(Clone, Default)]
pub(crate) struct Declared {
    pub constraints: Vec<Constraint>,
    /// The figures that those stand for, by their place in the transcript.
    pub explained: BTreeSet<usize>,
    /// Whether the file's prose may state more, or otherwise. gridlift's own JSON lists every rule.
    pub is_beside_prose: bool,
}

/// What it takes for a transcript to be preferred to the others of its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    /// It is how the board looks, so it stands even if it does not solve.
    Plain,
    /// It is another way to take the board, which counts only if it has exactly one solution.
    NeedsSolution,
    /// It leaves some digits or marks out, and counts only if it has exactly one solution with no repair.
    NeedsFlawlessSolution,
}

impl Transcript {
    /// The transcript of a file, in which nothing is unsure.
    pub fn exact(printed: Puzzle) -> Self {
        let (declared, doubts) = (Declared::default(), Vec::new());
        Self {
            printed,
            is_text_exact: true,
            declared,
            evidence: None,
            doubts,
            standing: Standing::Plain,
            example: None,
        }
    }

    /// The words that go with the board.
    pub fn caption(&self) -> Caption {
        let (title, rules) = (self.printed.title.clone(), self.printed.rules_text.clone());
        Caption { title, rules, is_exact: self.is_text_exact, ..Caption::default() }
    }

    /// Adds figures for which declared constraints stand.
    pub fn add_explained(&mut self, figures: impl IntoIterator<Item = Figure>) {
        let first = self.printed.figures.len();
        self.printed.figures.extend(figures);
        self.declared.explained.extend(first..self.printed.figures.len());
    }

    /// The ways to take a drawing, likeliest first: with each frame that it may have, with its digits in a second
    /// ink as a player's or as givens, and with the marks among many pencil marks as clues or as more of those.
    pub fn all(drawing: &Drawing, caption: &Caption) -> Vec<Self> {
        let typed = drawing.with_typed_entries();
        let swept = typed.as_ref().unwrap_or(drawing).without_pencil_clutter();
        let in_frame = |frame: Frame| {
            let way = |drawing: &Drawing, standing| {
                Self::of(Evidence { drawing: drawing.clone(), frame: frame.clone() }, caption, standing)
            };
            let [typed, mut swept] =
                [&typed, &swept].map(|own| own.as_ref().map(|own| way(own, Standing::NeedsFlawlessSolution)));
            let message = "small marks among the pencil marks were taken for more of those, and may be clues";
            swept.iter_mut().for_each(|swept| swept.doubts.push(Doubt::new(DoubtCode::MissedMark, message)));
            [typed, Some(way(drawing, Standing::Plain)), swept].into_iter().flatten()
        };
        Frame::all(drawing).into_iter().flat_map(in_frame).collect()
    }

    pub fn of(mut evidence: Evidence, caption: &Caption, standing: Standing) -> Self {
        let mut doubts = evidence.unseen();
        let board = &mut evidence.frame.puzzle;
        (board.title, board.rules_text) = (caption.title.clone(), caption.rules.clone());
        (board.author, board.points) = (caption.author.clone(), caption.points.first().map(|&points| points.into()));
        if board.layout == super::Layout::Square && board.grids.len() == 1 {
            let (lines, unsure) = answer_lines::answer_lines(&evidence.drawing);
            board.answer_lines = lines;
            doubts.extend(unsure);
        }
        let (printed, is_text_exact) = (evidence.read_with(&[]), caption.is_exact);
        Self {
            printed,
            is_text_exact,
            declared: Declared::default(),
            evidence: Some(evidence),
            doubts,
            standing,
            example: None,
        }
    }
}
