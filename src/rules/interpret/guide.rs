//! What the user, the printed text and a printed example say about the rules. The user is never overruled; the text
//! may be misprinted or misread, so it only weighs on the meanings, and a result that departs from it is a doubt.

use std::sync::Arc;

use itertools::Itertools;

use crate::puzzle::rule::{RuleFile, Subject};
use crate::puzzle::transcript::{Example, Transcript};
use crate::puzzle::{Constraint, Puzzle, Shape};
use crate::rules::kinds::{Meaning, Need};
use crate::rules::wording::{Brief, Look};
use crate::rules::{Kind, Settings};
use crate::solver;

#[derive(Default)]
pub(super) struct Guide {
    pub asked: Option<Vec<&'static Kind>>,
    pub brief: Brief,
    /// Whether the text came as letters, and so holds no misread words.
    pub is_exact: bool,
    /// Whether a coded kind may take its usual marks with no word said. A file would have declared it.
    pub goes_by_looks: bool,
    /// The user's own kinds.
    pub own: Vec<&'static Kind>,
    /// The kinds whose meanings are tried.
    pub kinds: Vec<Tried>,
}

pub(super) struct Tried {
    pub kind: &'static Kind,
    /// Two looks of its marks, each of which the text gives the other's meaning.
    pub reversed: Option<[Look; 2]>,
    /// For each of its meanings on the printed example: whether it takes all marks for given, and whether it holds.
    on_example: Vec<(bool, bool)>,
}

impl Guide {
    pub fn new(transcript: &Transcript, settings: Settings<'_>) -> Self {
        if let Some(asked) = settings.kinds {
            return Self::asking(asked);
        }
        let (own, example) = (settings.own.to_vec(), transcript.example.as_ref());
        let brief = Brief::new(&transcript.caption(), &transcript.printed.grids, &own);
        let in_force = |kind: &&'static Kind| *own.iter().find(|own| *own == kind).unwrap_or(kind);
        // Words can bring in a rule, but not the symbols or the list that it works on.
        let can_be_stated = |kind: &&'static Kind| {
            let lacks_symbols = |file: &RuleFile| file.needs_other_symbols() && transcript.printed.symbols.is_none();
            let lacks_list = |file: &RuleFile| file.rule.subject() == Subject::None && file.rule.reads_labels();
            kind.file().is_none_or(|file| !lacks_symbols(file) && !lacks_list(file))
        };
        let others = if example.is_some() { Kind::all() } else { &[] };
        let is_pencilled = transcript.printed.figures.iter().any(|figure| figure.shape == Some(Shape::Candidates));
        let usual = Kind::coded()
            .iter()
            .chain(Kind::all().iter().filter(|kind| is_pencilled && kind.owns_its_look()))
            .map(in_force)
            .chain(own.iter().copied())
            .chain(brief.proposed().into_iter().filter(can_be_stated))
            .collect_vec();
        let tried = |kind: &'static Kind| {
            let is_spoken_of = !brief.likenesses(kind).is_empty();
            let reversed = is_spoken_of.then(|| brief.reversed_looks(kind)).flatten();
            Tried { kind, reversed, on_example: example.map_or_else(Vec::new, |example| on_example(kind, example)) }
        };
        let kinds = usual.iter().copied().chain(others.iter().filter(|kind| !kind.has_no_marks()).map(in_force));
        let kinds = kinds.unique_by(|kind| kind.name()).map(tried);
        let kinds =
            kinds.filter(|tried| usual.contains(&tried.kind) || tried.on_example.iter().any(|own| own.1)).collect();
        let (is_exact, goes_by_looks) = (transcript.is_text_exact, transcript.evidence.is_some());
        Self { asked: None, brief, is_exact, goes_by_looks, own, kinds }
    }

    /// The coded kinds are tried too, for what the board itself demands.
    pub fn asking(asked: &[&'static Kind]) -> Self {
        let in_force = |kind: &&'static Kind| *asked.iter().find(|own| *own == kind).unwrap_or(kind);
        let kinds = Kind::coded().iter().map(in_force).chain(asked.iter().copied()).unique_by(|kind| kind.name());
        let kinds = kinds.map(|kind| Tried { kind, reversed: None, on_example: Vec::new() }).collect();
        Self { asked: Some(asked.to_vec()), kinds, ..Self::default() }
    }

    pub fn is_asked(&self, kind: &'static Kind) -> bool {
        self.asked.as_ref().is_some_and(|asked| asked.contains(&kind))
    }
}

impl Tried {
    /// Whether the printed example's solution keeps to this meaning, if the example has marks for it.
    pub fn holds_on_example(&self, meaning: &Meaning) -> Option<bool> {
        let alike = self.on_example.iter().filter(|(is_exhaustive, _)| *is_exhaustive == meaning.is_exhaustive());
        alike.map(|&(_, holds)| holds).max()
    }
}

fn on_example(kind: &'static Kind, example: &Arc<Example>) -> Vec<(bool, bool)> {
    let holds = |constraints: &[Constraint]| {
        let mut puzzle: Puzzle = example.printed.clone();
        puzzle.constraints = constraints.to_vec();
        puzzle.validate().is_ok() && solver::check(&puzzle, &example.solution).is_ok()
    };
    // An example that breaks the standard rules was misread or misprinted, and shows nothing.
    let meanings = kind.meanings(&example.printed).into_iter().filter(|own| own.need != Need::Always && holds(&[]));
    meanings.map(|meaning| (meaning.is_exhaustive(), holds(&meaning.constraints))).collect()
}
