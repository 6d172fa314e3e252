//! What the statements of a text ask of any candidate for one sheet: to be as like them as the likest rule that fits.

use super::guide::Guide;
use super::proposals::{Proposal, Proposals};
use crate::puzzle::Puzzle;
use crate::rules::Kind;
use crate::rules::kinds::{Meaning, Need};
use crate::rules::wording::{FAINT, Role, Statement};

/// The log odds against a candidate for each whole unit of likeness by which it falls short of a statement's likest.
pub(super) const LIKENESS: f32 = 8.0;
/// From this likeness, a statement is plainly a kind's rule in other words.
pub(super) const PLAIN: f32 = 0.45;
/// From this one, it is so if the solver agrees.
pub(super) const FAIR: f32 = 0.22;
/// A rule that is not applied must be so much liker than those that are, to be what the statement means.
pub(super) const CLEARLY: f32 = 0.25;
/// What a statement counts for if it states no rule by itself.
const MINOR: f32 = 0.15;

#[derive(Clone, Copy)]
pub(super) struct Demand {
    weight: f32,
    /// The greatest likeness among the standing kinds, among all that fit the sheet, and among all that there are.
    pub of_standing: f32,
    pub likest: f32,
    likest_of_all: f32,
}

#[derive(Default)]
pub(super) struct Demands {
    /// The kinds of the board and of what a file declares, which apply in any case.
    pub standing: Vec<&'static Kind>,
    pub statements: Vec<Demand>,
}

impl Demands {
    pub fn new(sheet: &Puzzle, guide: &Guide, proposals: &Proposals) -> Self {
        if guide.brief.statements.is_empty() {
            return Self::default();
        }
        let standing = Kind::among(&guide.own, sheet);
        let demand = |(place, statement): (usize, &Statement)| {
            let of_standing = standing.iter().map(|kind| guide.brief.likenesses(kind)[place]).fold(0.0, f32::max);
            Demand {
                weight: if matches!(statement.role, Role::Rule | Role::Title | Role::Foreign) { 1.0 } else { MINOR },
                of_standing,
                likest: Proposal::best_fit(proposals.all(), place).max(of_standing),
                likest_of_all: guide.brief.greatest_likeness(place),
            }
        };
        Self { statements: guide.brief.statements.iter().enumerate().map(demand).collect(), standing }
    }

    /// The log odds against these meanings for what the words say better of others.
    pub fn shortfall(&self, proposals: &[&Proposal]) -> f32 {
        let of_statement = |(place, demand): (usize, &Demand)| {
            let fit = Proposal::best_fit(proposals.iter().copied(), place).max(demand.of_standing);
            demand.weight * (demand.likest - fit)
        };
        LIKENESS * self.statements.iter().enumerate().map(of_statement).sum::<f32>()
    }

    /// Whether `second` is liker than the `chosen` meanings to some statement, and each of those on its figures is
    /// liker than it to another.
    pub fn states_another(&self, chosen: &[&Proposal], second: &Proposal) -> bool {
        let beats = |one: &Proposal, others: &[&Proposal]| {
            let is_liker =
                |place, fit: f32| others.iter().all(|other| other.fit(place).is_none_or(|own| own + FAINT / 2.0 < fit));
            (0..self.statements.len())
                .any(|place| one.fit(place).is_some_and(|fit| fit >= FAIR && is_liker(place, fit)))
        };
        let mut firsts = chosen.iter().filter(|first| first.overlaps(second));
        beats(second, chosen) && firsts.all(|first| beats(first, &[second]))
    }

    /// Whether only a likeness of words has brought in this one of `all`, short of a plain statement.
    pub fn is_lookalike<'a>(&self, proposal: &Proposal, all: impl IntoIterator<Item = &'a Proposal>) -> bool {
        let Meaning { kind, need, .. } = &proposal.meaning;
        let is_by_words =
            |kind: &Kind| !(kind.is_coded() || kind.owns_its_look()) || !matches!(need, Need::Figures | Need::Always);
        kind.is_some_and(is_by_words) && !self.is_stated(proposal, all)
    }

    /// Two rules on the same figures are seldom meant, and so need surer words.
    pub fn is_stated<'a>(&self, proposal: &Proposal, all: impl IntoIterator<Item = &'a Proposal>) -> bool {
        self.is_plainly_stated(proposal) && (!proposal.shares_figures(all) || self.is_surely_stated(proposal))
    }

    /// Whether some statement is plainly this meaning's rule, and clearly that of no other that fits the sheet.
    pub fn is_plainly_stated(&self, proposal: &Proposal) -> bool {
        self.is_nearly(proposal, |demand| demand.likest - CLEARLY / 3.0)
    }

    /// The same among all kinds. Only then is a rule kept that the solver does not bear out.
    pub fn is_surely_stated(&self, proposal: &Proposal) -> bool {
        self.is_nearly(proposal, |demand| demand.likest_of_all - CLEARLY / 2.0)
    }

    fn is_nearly(&self, proposal: &Proposal, least: impl Fn(&Demand) -> f32) -> bool {
        let is_near = |(place, demand)| proposal.fit(place).is_some_and(|fit| fit >= FAINT && fit >= least(demand));
        let is_coded = proposal.meaning.kind.is_some_and(Kind::is_coded);
        proposal.support >= if is_coded { FAIR } else { PLAIN }
            && ((is_coded && proposal.is_in_title) || self.statements.iter().enumerate().any(is_near))
    }
}
