//! The meanings that are worth trying on a sheet, each with what the words say for it.

use itertools::Itertools;

use super::decoration::{decoration, irrelevant};
use super::demands::{FAIR, LIKENESS, PLAIN};
use super::guide::Guide;
use super::weigher::{EXTRA_RULE, Weigher};
use crate::puzzle::Puzzle;
use crate::rules::Kind;
use crate::rules::kinds::{Meaning, Need};
use crate::rules::wording::{FAINT, Role};

/// So many rules without marks are tried, and for each statement so many second rules for a cluster.
const MOST_UNMARKED: usize = 6;
const MOST_SECOND: usize = 4;

#[derive(Clone)]
pub(super) struct Proposal {
    pub meaning: Meaning,
    /// For each statement: the kind's likeness to it, if it may speak of these figures.
    pub fits: Vec<Option<f32>>,
    /// The likeness of the words that speak for it, for the cluster that has the faintest.
    pub support: f32,
    /// Whether the text says that all its marks are given.
    pub all_given: Option<bool>,
    pub is_in_title: bool,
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
    /// Rules that figures may carry besides their first.
    pub second: Vec<Proposal>,
}

impl Proposal {
    pub fn unspoken(meaning: Meaning) -> Self {
        Self { meaning, fits: Vec::new(), support: 0.0, all_given: None, is_in_title: false, is_shown: false }
    }

    pub fn fit(&self, statement: usize) -> Option<f32> {
        self.fits.get(statement).copied().flatten()
    }

    /// The likeness to a statement of the likest of these, and 0 if none may be what it speaks of.
    pub fn best_fit<'a>(proposals: impl IntoIterator<Item = &'a Self>, statement: usize) -> f32 {
        proposals.into_iter().filter_map(|own| own.fit(statement)).fold(0.0, f32::max)
    }

    /// Whether they have a figure in common.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.meaning.claims.iter().any(|place| other.meaning.claims.contains(place))
    }

    /// Whether another of these has some of its figures.
    pub fn shares_figures<'a>(&self, all: impl IntoIterator<Item = &'a Self>) -> bool {
        all.into_iter().any(|other| !std::ptr::eq(other, self) && other.overlaps(self))
    }

    pub fn likest_statement(&self) -> Option<usize> {
        self.fits.iter().position_max_by(|a, b| a.unwrap_or(0.0).total_cmp(&b.unwrap_or(0.0)))
    }

    /// Whether it is only faintly like any statement, and each of those is plainly some other kind's rule.
    fn has_only_stray_words(&self, guide: &Guide) -> bool {
        let is_open = |place| self.fit(place) >= Some(FAINT) && guide.brief.greatest_likeness(place) < PLAIN;
        self.support < FAIR && !(0..self.fits.len()).any(is_open)
    }

    /// Its cost with the words counted in, as if it stood alone.
    fn rank(&self) -> f32 {
        self.meaning.cost - LIKENESS * self.support
    }
}

impl Proposals {
    /// If kinds are asked for, only those count. A kind that is named applies even where it has no marks.
    pub fn of(sheet: &Puzzle, guide: &Guide) -> Self {
        let weigher = Weigher::new(sheet, guide);
        let mut proposals = Self { marked: meaningless(sheet, guide, &weigher), ..Self::default() };
        for tried in &guide.kinds {
            let (kind, meanings) = (tried.kind, weigher.meanings(tried));
            let has_marks = meanings.iter().any(|meaning| !meaning.claims.is_empty());
            let needs_no_words = kind.is_users() || kind.owns_its_look() || (kind.is_coded() && guide.goes_by_looks);
            for proposal in meanings.into_iter().map(|meaning| weigher.weigh(tried, meaning)) {
                let Meaning { need, claims, .. } = &proposal.meaning;
                // What a file keeps as a player's notes takes a meaning only from plain words.
                let is_of_notes = claims.iter().any(|&place| sheet.figures[place].decoration);
                // In a picture, some such rule would explain a misreading or a strange mark away.
                let is_by_stray_words =
                    guide.goes_by_looks && !kind.is_coded() && !kind.is_users() && proposal.has_only_stray_words(guide);
                let is_spoken_for = proposal.is_shown
                    || (proposal.support >= if is_of_notes { PLAIN } else { FAINT } && !is_by_stray_words);
                let is_usual = guide.asked.is_none() && *need == Need::Figures && needs_no_words && !is_of_notes;
                match need {
                    Need::Always => proposals.always.push(proposal),
                    Need::Figures | Need::Words if guide.is_asked(kind) || is_spoken_for || is_usual => {
                        proposals.marked.push(proposal);
                    }
                    Need::Offered | Need::OnRequest if has_marks => {}
                    Need::Offered | Need::OnRequest if guide.is_asked(kind) => proposals.always.push(proposal),
                    Need::Offered | Need::OnRequest if is_spoken_for => proposals.unmarked.push(proposal),
                    _ => {}
                }
            }
        }
        proposals.marked.sort_by(|a, b| a.rank().total_cmp(&b.rank()));
        proposals.narrow_unmarked(sheet, guide);
        proposals.choose_second(guide);
        proposals
    }

    pub fn all(&self) -> impl Iterator<Item = &Proposal> {
        self.marked.iter().chain(&self.always).chain(&self.unmarked)
    }

    /// Keeps the rules without marks that some statement is nearly as like as it is like any rule.
    fn narrow_unmarked(&mut self, sheet: &Puzzle, guide: &Guide) {
        if self.unmarked.is_empty() {
            return;
        }
        let likest = |place| Proposal::best_fit(self.all(), place);
        let least = (0..guide.brief.statements.len()).map(|place| (likest(place) / 2.0).max(FAIR)).collect_vec();
        let declared = Kind::among(&guide.own, sheet);
        self.unmarked.retain(|own| {
            let is_near = own.fits.iter().zip(&least).any(|(fit, &least)| fit.is_some_and(|fit| fit >= least));
            own.meaning.kind.is_some_and(|kind| !declared.contains(&kind) && (is_near || kind.is_users()))
        });
        self.unmarked.sort_by(|a, b| a.rank().total_cmp(&b.rank()));
        self.unmarked.truncate(MOST_UNMARKED);
    }

    fn choose_second(&mut self, guide: &Guide) {
        let rules = guide.brief.statements.iter().positions(|statement| statement.role == Role::Rule).collect_vec();
        let likest = |&statement: &usize| {
            let fits =
                self.marked.iter().enumerate().filter_map(move |(place, own)| Some((place, own.fit(statement)?)));
            fits.filter(|&(_, fit)| fit >= FAIR).sorted_by(|a, b| b.1.total_cmp(&a.1)).take(MOST_SECOND)
        };
        let places = rules.iter().filter(|_| rules.len() > 1).flat_map(likest).map(|(place, _)| place).unique();
        let second = |place: usize| {
            let mut proposal = self.marked[place].clone();
            (proposal.meaning.cost, proposal.meaning.need) = (proposal.meaning.cost.max(0.0) + EXTRA_RULE, Need::Words);
            proposal
        };
        self.second = places.map(second).collect();
    }
}

/// The meanings in which figures mean nothing.
fn meaningless(sheet: &Puzzle, guide: &Guide, Weigher { clusters, .. }: &Weigher<'_>) -> Vec<Proposal> {
    let is_declared = |place: usize| {
        let is_of_it = |scope| clusters.with_any_of(&[place]).any(|cluster| clusters.is_in_scope(cluster, scope));
        guide.brief.decorations.iter().any(is_of_it)
    };
    // A file has no shadows and no tinted paper, so there only a text that is understood leaves shading without a rule.
    let may_be_so = |meaning: &Meaning| {
        guide.goes_by_looks
            || (guide.brief.has_rules && !meaning.is_guess())
            || meaning.claims.iter().all(|&place| sheet.figures[place].decoration)
    };
    irrelevant(sheet, is_declared)
        .into_iter()
        .chain(decoration(sheet))
        .filter(may_be_so)
        .map(Proposal::unspoken)
        .collect()
}
