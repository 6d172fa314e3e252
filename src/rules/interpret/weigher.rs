//! What a kind makes of a sheet in the light of the words, and how much they say for each meaning.

use std::cell::LazyCell;

use itertools::Itertools;

use super::clusters::Clusters;
use super::demands::{LIKENESS, PLAIN};
use super::guide::{Guide, Tried};
use super::proposals::Proposal;
use crate::puzzle::{Constraint, Figure, Puzzle};
use crate::rules::kinds::{Meaning, Need};
use crate::rules::wording::{FAINT, Look, Role, Scope};

/// What a meaning gains in log odds when words speak for it, when the title names its kind, and when an example does.
const SPOKEN_FOR: f32 = 1.5;
const IN_TITLE: f32 = 1.5;
const SHOWN: f32 = 2.0;
/// The log odds against going against the text.
pub(super) const DEPARTURE: f32 = 4.0;
/// The same against a rule file where a coded kind says as much, which other programs know better.
const RULE_FILE: f32 = 0.9;
/// The same against any one rule besides the first of each cluster.
pub(super) const EXTRA_RULE: f32 = 1.6;

pub(super) struct Weigher<'a> {
    sheet: &'a Puzzle,
    guide: &'a Guide,
    pub clusters: Clusters,
    /// All the figures, and then each selection of them.
    parts: LazyCell<Vec<Part>, Box<dyn FnOnce() -> Vec<Part> + 'a>>,
}

/// Some of a sheet's figures on a sheet of their own, with no constraint.
#[derive(Clone)]
struct Part {
    places: Vec<usize>,
    sheet: Puzzle,
}

impl Part {
    fn of(whole: &Puzzle, places: Vec<usize>) -> Self {
        // Words may give a meaning to what a file keeps as a player's notes.
        let figure = |&place: &usize| Figure { decoration: false, ..whole.figures[place].clone() };
        let mut sheet = whole.without_figures();
        (sheet.figures, sheet.constraints) = (places.iter().map(figure).collect(), Vec::new());
        Self { places, sheet }
    }

    /// With each of two looks in place of the other.
    fn reversed(&self, [first, second]: [Look; 2]) -> Self {
        let mut part = self.clone();
        for figure in &mut part.sheet.figures {
            let looks = Look::of(figure);
            let swaps = [(first, second), (second, first)].into_iter();
            swaps.filter(|(from, _)| looks.contains(from)).for_each(|(_, to)| to.put_on(figure));
        }
        part
    }
}

impl<'a> Weigher<'a> {
    pub fn new(sheet: &'a Puzzle, guide: &'a Guide) -> Self {
        let clusters = Clusters::of(sheet, &guide.brief.statements);
        let selections = [(0..sheet.figures.len()).collect()].into_iter().chain(clusters.selections.clone());
        let parts = LazyCell::new(Box::new(|| selections.map(|places| Part::of(sheet, places)).collect()) as _);
        Self { sheet, guide, clusters, parts }
    }

    /// What a kind makes of the whole sheet, and of each selection of it that words may single out.
    pub fn meanings(&self, tried: &Tried) -> Vec<Meaning> {
        let is_spoken_of = self.guide.brief.likenesses(tried.kind).iter().any(|&likeness| likeness >= FAINT);
        if !is_spoken_of {
            return tried.kind.meanings(self.sheet);
        }
        let read = |part: &Part, need: Need| {
            let reversed = tried.reversed.map(|looks| part.reversed(looks));
            let Part { places, sheet } = reversed.as_ref().unwrap_or(part);
            let on_sheet = |meaning: Meaning| {
                let need = if meaning.need == Need::Figures { need } else { meaning.need };
                Meaning { claims: meaning.claims.iter().map(|&own| places[own]).collect(), need, ..meaning }
            };
            tried.kind.meanings(sheet).into_iter().map(on_sheet).collect_vec()
        };
        let mut meanings = read(&self.parts[0], Need::Figures);
        for part in &self.parts[1..] {
            for meaning in read(part, Need::Words).into_iter().filter(|meaning| !meaning.claims.is_empty()) {
                if meanings
                    .iter()
                    .all(|known| (&known.claims, &known.constraints) != (&meaning.claims, &meaning.constraints))
                {
                    meanings.push(meaning);
                }
            }
        }
        // Colours that no word names are for show, where a kind can take them all.
        if !self.clusters.are_colours_named() && !tried.kind.is_users() {
            let all = meanings.iter().map(|meaning| meaning.claims.clone()).collect_vec();
            meanings.retain(|meaning| !all.iter().any(|other| self.clusters.adds_only_colours(other, &meaning.claims)));
        }
        meanings.into_iter().flat_map(|meaning| self.with_stated_numbers(meaning)).collect()
    }

    /// A rule with one parameter may have any number that stands in a statement like it.
    fn with_stated_numbers(&self, meaning: Meaning) -> Vec<Meaning> {
        const MOST_NUMBERS: usize = 3;
        let clue = meaning.constraints.first().and_then(Constraint::as_clue);
        let (Some(kind), Some(Ok(&found))) = (meaning.kind, clue.map(|clue| clue.parameters.values().exactly_one()))
        else {
            return vec![meaning];
        };
        let brief = &self.guide.brief;
        let alike = brief.statements.iter().zip(brief.likenesses(kind)).sorted_by(|a, b| b.1.total_cmp(a.1));
        let stated = alike.filter(|&(_, &likeness)| likeness >= FAINT).flat_map(|(statement, _)| statement.numbers());
        let stated = stated.unique().take(MOST_NUMBERS).collect_vec();
        if stated.is_empty() {
            return vec![meaning];
        }
        let with = |number: i32| {
            let mut meaning = meaning.clone();
            for constraint in &mut meaning.constraints {
                if let Constraint::Defined(clue) = constraint {
                    clue.parameters.values_mut().for_each(|value| *value = number);
                }
            }
            meaning.cost += if !stated.contains(&number) {
                DEPARTURE
            } else if number == found {
                0.0
            } else {
                0.2
            };
            meaning
        };
        [found].iter().chain(&stated).unique().copied().map(with).collect()
    }

    /// A meaning, with what is said for and against it.
    pub fn weigh(&self, tried: &Tried, mut meaning: Meaning) -> Proposal {
        let (brief, kind) = (&self.guide.brief, tried.kind);
        let clusters = self.clusters.with_any_of(&meaning.claims).collect_vec();
        let fit = |(place, &likeness): (usize, &f32)| {
            let statement = &brief.statements[place];
            match clusters.is_empty() {
                false => clusters.iter().any(|cluster| cluster.is_spoken_of[place]).then_some(likeness),
                true if meaning.need == Need::Always => Some(likeness),
                // What is said of marks, or of their absence, is seldom a rule of the whole grid.
                true if statement.role == Role::Converse || statement.role == Role::Permission => None,
                true => {
                    Some(if statement.scope.names_marks() && kind.has_no_marks() { likeness / 2.0 } else { likeness })
                }
            }
        };
        let fits = brief.likenesses(kind).iter().enumerate().map(fit).collect_vec();
        let likest = |is_spoken_of: &dyn Fn(usize) -> bool| {
            let spoken = fits.iter().enumerate().filter(|&(place, _)| is_spoken_of(place));
            spoken.filter_map(|(_, fit)| *fit).fold(0.0, f32::max)
        };
        let supports = clusters.iter().map(|cluster| likest(&|place| cluster.is_spoken_of[place]));
        let mut support = supports.min_by(f32::total_cmp).unwrap_or_else(|| likest(&|_| true));
        let is_in_title = brief.in_title.contains(&kind) && !clusters.is_empty();
        if is_in_title {
            (support, meaning.cost) = (support + IN_TITLE / LIKENESS, meaning.cost - IN_TITLE);
        }
        let is_of_marks = |scope: &Scope| {
            clusters.iter().any(|own| self.clusters.is_in_scope(own, scope) && scope.may_concern(own.is_lettered()))
        };
        let all_given = brief.remarks.iter().filter(|(scope, _)| is_of_marks(scope)).map(|&(_, is_so)| is_so).min();
        let is_exhaustive = meaning.is_exhaustive();
        match all_given {
            Some(said) if said != is_exhaustive && kind.has_converse() => meaning.cost += DEPARTURE,
            Some(false) => meaning.check = None,
            // A setter who means the converse says so, but the coded kinds are as often printed without a word.
            None if is_exhaustive && !kind.is_coded() && brief.has_rules => meaning.cost += DEPARTURE / 2.0,
            _ => {}
        }
        let on_example = tried.holds_on_example(&meaning);
        let is_shown = on_example == Some(true) && !clusters.is_empty();
        meaning.cost += match on_example {
            Some(false) => 2.0 * DEPARTURE,
            _ => -SHOWN * f32::from(is_shown),
        };
        if self.guide.asked.is_none() {
            meaning.cost += if kind.is_coded() || kind.is_users() { 0.0 } else { RULE_FILE };
            meaning.cost += if matches!(meaning.need, Need::Offered | Need::OnRequest) { EXTRA_RULE } else { 0.0 };
        }
        // By its share of the figures, so that two meanings gain no more than one that takes the figures of both.
        if self.guide.is_asked(kind) || support >= FAINT {
            let strength = if self.guide.is_asked(kind) { 1.0 } else { (support / PLAIN).min(1.0) };
            meaning.cost -=
                strength * SPOKEN_FOR * meaning.claims.len() as f32 / self.sheet.figures.len().max(1) as f32;
        }
        Proposal { meaning, fits, support, all_given, is_in_title, is_shown }
    }
}
