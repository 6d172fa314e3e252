//! The meanings that are worth trying on a sheet, each with what the words say for it.

use itertools::Itertools;

use super::account::{FAIR, PLAIN};
use super::clusters::Clusters;
use super::decoration::{decoration, irrelevant};
use super::guide::{Guide, Tried};
use crate::puzzle::{Constraint, Puzzle};
use crate::rules::Kind;
use crate::rules::kinds::{Meaning, Need};
use crate::rules::wording::{FAINT, Look, Role};

/// What a meaning gains in log odds when words speak for it, when the title names its kind, and when an example does.
const SPOKEN_FOR: f32 = 1.5;
const IN_TITLE: f32 = 1.5;
const SHOWN: f32 = 2.0;
/// The log odds against going against the text or the example.
pub(super) const DEPARTURE: f32 = 4.0;
/// The same against a rule file where a coded kind says as much, which other programs know better.
const RULE_FILE: f32 = 0.9;
/// The same against any one rule without marks.
const UNMARKED: f32 = 1.6;
/// Of the rules without marks, only so many are tried.
const MOST_UNMARKED: usize = 6;

/// For each statement: a kind's likeness to it, if it may speak of that kind's figures.
pub(super) type Fits = Vec<Option<f32>>;

#[derive(Clone)]
pub(super) struct Proposal {
    pub meaning: Meaning,
    pub fits: Fits,
    /// The likeness of the words that speak for it, for the cluster that has the faintest.
    pub support: f32,
    /// Whether the text says that all its marks are given.
    pub all_given: Option<bool>,
    /// Whether a printed example keeps to it.
    pub is_shown: bool,
}

#[derive(Default)]
pub(super) struct Proposals {
    /// They compete for the figures. Cheapest first.
    pub marked: Vec<Proposal>,
    /// The board demands them, or the user.
    pub always: Vec<Proposal>,
    /// The rules without marks that the words may state.
    pub unmarked: Vec<Proposal>,
    /// The rules without marks that nobody states.
    pub offered: Vec<Meaning>,
}

impl Proposal {
    pub fn unspoken(meaning: Meaning) -> Self {
        Self { meaning, fits: Vec::new(), support: 0.0, all_given: None, is_shown: false }
    }

    pub fn fit(&self, statement: usize) -> Option<f32> {
        self.fits.get(statement).copied().flatten()
    }
}

impl Proposals {
    /// If kinds are asked for, only those count. A kind that is named applies even where it has no marks.
    pub fn of(sheet: &Puzzle, guide: &Guide) -> Self {
        let weigher = Weigher { sheet, guide, clusters: Clusters::of(sheet, &guide.brief.statements) };
        let mut proposals = Self::default();
        let is_decoration = |place: usize| {
            let mut clusters = weigher.clusters.all.iter().filter(|cluster| cluster.figures.contains(&place));
            let scopes = &guide.brief.decorations;
            clusters.any(|cluster| scopes.iter().any(|scope| weigher.clusters.is_in_scope(cluster, scope)))
        };
        let meaningless = irrelevant(sheet, is_decoration).into_iter().chain(decoration(sheet));
        let may_be_so = |meaning: &Meaning| {
            guide.goes_by_looks
                || (guide.brief.has_rules && !meaning.is_guess())
                || meaning.claims.iter().all(|&place| sheet.figures[place].decoration)
        };
        proposals.marked.extend(meaningless.filter(may_be_so).map(Proposal::unspoken));
        for tried in &guide.kinds {
            let (is_asked, is_free) = (guide.is_asked(tried.kind), guide.asked.is_none());
            let meanings = weigher.meanings(tried);
            let has_marks = meanings.iter().any(|meaning| !meaning.claims.is_empty());
            for proposal in meanings.into_iter().map(|meaning| weigher.weigh(tried, meaning)) {
                let is_spoken_for = proposal.support >= FAINT;
                let is_usual = proposal.meaning.need == Need::Figures
                    && (tried.kind.is_coded() && guide.goes_by_looks || tried.kind.is_users());
                match proposal.meaning.need {
                    Need::Always => proposals.always.push(proposal),
                    Need::Figures | Need::Words
                        if is_asked || is_spoken_for || proposal.is_shown || (is_free && is_usual) =>
                    {
                        proposals.marked.push(proposal);
                    }
                    Need::Offered | Need::OnRequest if has_marks => {}
                    Need::Offered | Need::OnRequest if is_asked => proposals.always.push(proposal),
                    Need::Offered | Need::OnRequest if is_spoken_for => proposals.unmarked.push(proposal),
                    _ => {}
                }
            }
            let offered = tried.kind.meanings(sheet).into_iter().filter(|meaning| meaning.need == Need::Offered);
            proposals.offered.extend(offered.filter(|_| is_free));
        }
        let likest = (0..guide.brief.statements.len())
            .map(|place| proposals.all().filter_map(|own| own.fit(place)).fold(0.0, f32::max))
            .collect_vec();
        proposals.unmarked.retain(|own| {
            let least = if own.meaning.kind.is_some_and(Kind::is_users) { FAINT } else { FAIR };
            own.fits.iter().zip(&likest).any(|(fit, likest)| fit.is_some_and(|fit| fit >= least && fit >= likest / 2.0))
        });
        let declared = Kind::among(&guide.own, sheet);
        proposals.unmarked.retain(|proposal| proposal.meaning.kind.is_none_or(|kind| !declared.contains(&kind)));
        proposals
            .unmarked
            .sort_by(|a, b| (b.support - b.meaning.cost / 8.0).total_cmp(&(a.support - a.meaning.cost / 8.0)));
        proposals.unmarked.truncate(MOST_UNMARKED);
        proposals
            .marked
            .sort_by(|a, b| (a.meaning.cost - 8.0 * a.support).total_cmp(&(b.meaning.cost - 8.0 * b.support)));
        proposals
    }

    pub fn all(&self) -> impl Iterator<Item = &Proposal> {
        self.marked.iter().chain(&self.always).chain(&self.unmarked)
    }
}

struct Weigher<'a> {
    sheet: &'a Puzzle,
    guide: &'a Guide,
    clusters: Clusters,
}

impl Weigher<'_> {
    /// What a kind makes of the whole sheet, and of each selection of it that words may single out.
    fn meanings(&self, tried: &Tried) -> Vec<Meaning> {
        let statements = &self.guide.brief.statements;
        if statements.is_empty() {
            return tried.kind.meanings(self.sheet);
        }
        let read = |places: &[usize], need: Need| {
            let mut part = self.sheet.clone();
            part.figures = places.iter().map(|&place| self.sheet.figures[place].clone()).collect();
            for figure in &mut part.figures {
                // Words may give a meaning to what a file keeps as a player's notes.
                figure.decoration = false;
                let looks = Look::of(figure);
                let swapped = tried.reversed.into_iter().flat_map(|[a, b]| [(a, b), (b, a)]);
                swapped.filter(|(from, _)| looks.contains(from)).for_each(|(_, to)| to.put_on(figure));
            }
            let on_sheet = |meaning: Meaning| {
                let need = if meaning.need == Need::Figures { need } else { meaning.need };
                Meaning { claims: meaning.claims.iter().map(|&own| places[own]).collect(), need, ..meaning }
            };
            tried.kind.meanings(&part).into_iter().map(on_sheet).collect_vec()
        };
        let mut meanings = read(&(0..self.sheet.figures.len()).collect_vec(), Need::Figures);
        let is_spoken_of = self.guide.brief.likenesses(tried.kind).iter().any(|&likeness| likeness >= FAINT);
        for places in self.clusters.selections(statements.len()).into_iter().filter(|_| is_spoken_of) {
            for meaning in read(&places, Need::Words).into_iter().filter(|meaning| !meaning.claims.is_empty()) {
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
    fn weigh(&self, tried: &Tried, mut meaning: Meaning) -> Proposal {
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
        let fits: Fits = brief.likenesses(kind).iter().enumerate().map(fit).collect();
        let likest = |is_spoken_of: &dyn Fn(usize) -> bool| {
            let spoken = fits.iter().enumerate().filter(|&(place, _)| is_spoken_of(place));
            spoken.filter_map(|(_, fit)| *fit).fold(0.0, f32::max)
        };
        let supports = clusters.iter().map(|cluster| likest(&|place| cluster.is_spoken_of[place]));
        let mut support = supports.min_by(f32::total_cmp).unwrap_or_else(|| likest(&|_| true));
        if brief.in_title.contains(&kind) && !clusters.is_empty() {
            (support, meaning.cost) = (support + IN_TITLE / 8.0, meaning.cost - IN_TITLE);
        }
        let is_of_marks = |scope| clusters.iter().any(|cluster| self.clusters.is_in_scope(cluster, scope));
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
            meaning.cost += if matches!(meaning.need, Need::Offered | Need::OnRequest) { UNMARKED } else { 0.0 };
        }
        // Once for each cluster, so that two meanings gain no more than one that takes the figures of both.
        if self.guide.is_asked(kind) || support >= FAINT {
            let strength = if self.guide.is_asked(kind) { 1.0 } else { (support / PLAIN).min(1.0) };
            meaning.cost -=
                strength * SPOKEN_FOR * meaning.claims.len() as f32 / self.sheet.figures.len().max(1) as f32;
        }
        Proposal { meaning, fits, support, all_given, is_shown }
    }
}
