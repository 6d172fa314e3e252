//! Accounts for every statement of the text: by a rule that is applied, or as left over.

use itertools::Itertools;

use super::candidates::Candidate;
use super::guide::Guide;
use super::proposals::{Proposal, Proposals};
use crate::puzzle::Puzzle;
use crate::rules::Kind;
use crate::rules::wording::{FAINT, Role, Statement};

/// The log odds against a candidate for each whole unit of likeness by which it falls short of a statement's likest.
pub(super) const LIKENESS: f32 = 8.0;
/// From this likeness, a statement is plainly a kind's rule in other words.
pub(super) const PLAIN: f32 = 0.45;
/// From this one, it is so whatever the solver finds.
const VERBATIM: f32 = 0.75;
/// From this one, it is so if the solver agrees.
pub(super) const FAIR: f32 = 0.22;
/// A rule that is not applied must be so much liker than those that are, to be what the statement means.
const CLEARLY: f32 = 0.25;
/// A statement whose words are those of the applied rules, up to this share, only spells them out.
const SPELT_OUT: f32 = 0.5;

/// What the statements ask of any candidate for one sheet.
#[derive(Default)]
pub(super) struct Demands {
    /// The kinds of the board and of what a file declares, which apply in any case.
    standing: Vec<&'static Kind>,
    /// For each statement: how much it counts, the likeness of the standing kinds, and that of the likest kind.
    statements: Vec<(f32, f32, f32)>,
}

impl Demands {
    pub fn new(sheet: &Puzzle, guide: &Guide, proposals: &Proposals) -> Self {
        if guide.brief.statements.is_empty() {
            return Self::default();
        }
        let standing = Kind::among(&guide.own, sheet);
        let demand = |(place, statement): (usize, &Statement)| {
            let of_standing = standing.iter().filter_map(|kind| guide.brief.likenesses(kind).get(place).copied());
            let met = of_standing.fold(0.0, f32::max);
            let weight = if matches!(statement.role, Role::Permission | Role::Allusion) { 0.15 } else { 1.0 };
            (weight, met, proposals.all().filter_map(|proposal| proposal.fit(place)).fold(met, f32::max))
        };
        Self { statements: guide.brief.statements.iter().enumerate().map(demand).collect(), standing }
    }

    /// The log odds against these meanings for what the words say better of others.
    pub fn shortfall(&self, proposals: &[&Proposal]) -> f32 {
        let of_statement = |(place, &(weight, met, likest)): (usize, &(f32, f32, f32))| {
            weight * (likest - proposals.iter().filter_map(|proposal| proposal.fit(place)).fold(met, f32::max))
        };
        LIKENESS * self.statements.iter().enumerate().map(of_statement).sum::<f32>()
    }

    /// Whether some statement is plainly this meaning's rule, and clearly no other's.
    pub fn is_plainly_stated(&self, proposal: &Proposal) -> bool {
        let is_likest = |(place, &(_, _, likest)): (usize, &(f32, f32, f32))| {
            proposal.fit(place).is_some_and(|fit| fit >= FAINT && fit >= likest - CLEARLY / 3.0)
        };
        let least = if proposal.meaning.kind.is_some_and(Kind::is_coded) { FAIR } else { PLAIN };
        proposal.support >= least && self.statements.iter().enumerate().any(is_likest)
    }
}

/// The statements that none of a candidate's rules accounts for. The solver has shown that the `proven` kinds are meant.
pub(super) fn left_over<'a>(candidate: &Candidate, guide: &'a Guide, proven: &[&'static Kind]) -> Vec<&'a Statement> {
    let statements = guide.brief.statements.iter().enumerate();
    let left = statements.filter(|&(place, _)| !is_accounted_for(place, candidate, guide, proven));
    left.map(|(_, statement)| statement).unique_by(|statement| &statement.text).collect()
}

fn is_accounted_for(place: usize, candidate: &Candidate, guide: &Guide, proven: &[&'static Kind]) -> bool {
    let (brief, Demands { standing, statements }) = (&guide.brief, &*candidate.demands);
    let (statement, (_, of_standing, likest)) = (&brief.statements[place], statements[place]);
    let spoken_of = candidate.proposals.iter().filter_map(|own| Some((own, own.meaning.kind?, own.fit(place)?)));
    let spoken_of = spoken_of.collect_vec();
    let chosen = spoken_of.iter().map(|&(own, kind, _)| (kind, &own.meaning.constraints));
    let standing = standing.iter().filter(|kind| !kind.is_classic()).map(|&kind| (kind, &candidate.puzzle.constraints));
    let wordings = chosen.chain(standing).filter_map(|(kind, rules)| brief.wording(kind, rules)).collect_vec();
    let remainder = statement.remainder(&wordings, candidate.puzzle.grid().size());
    let fit = spoken_of.iter().map(|&(.., fit)| fit).fold(of_standing, f32::max);
    // A proven rule was stated somewhere, and that is where the words are likest to its own.
    let states = |&&(own, kind, fit): &&(&Proposal, &'static Kind, f32)| {
        proven.contains(&kind) && fit >= FAINT && own.fits.iter().flatten().all(|&other| other <= fit + FAINT)
    };
    let stated = spoken_of.iter().find(states).map(|&(_, kind, _)| kind);
    // A rule file has one wording, and a user's may have none, so others will use words that it lacks.
    let is_named = |kind: &'static Kind| {
        let is_called =
            brief.in_title.contains(&kind) || statement.text.to_lowercase().contains(&kind.name().replace('_', " "));
        !kind.is_coded() && (kind.is_users() || is_called)
    };
    let is_of_named = spoken_of.iter().any(|&(_, kind, _)| proven.contains(&kind) && is_named(kind));
    if std::env::var("DBG").is_ok() {
        eprintln!(
            "   S {:?} fit {fit:.2} likest {likest:.2} sh {:.2} more {} other {} {stated:?} {}",
            statement.role, remainder.share, remainder.says_more, remainder.says_otherwise, statement.text
        );
    }
    match statement.role {
        Role::Allusion => true,
        Role::Foreign => false,
        Role::Title => is_title_applied(statement, candidate, guide),
        _ if wordings.is_empty() || remainder.says_otherwise => false,
        Role::Permission => true,
        _ if remainder.says_more => stated.is_some_and(is_named) && fit >= FAIR,
        Role::Converse => candidate.puzzle.constraints.iter().any(|constraint| constraint.exhaustive() == Some(true)),
        Role::Rule if remainder.share <= SPELT_OUT / 2.0 => true,
        Role::Rule if stated.is_some() => is_of_named || likest < VERBATIM || likest - fit < CLEARLY,
        Role::Rule if is_of_named && (statement.scope.names_marks() || likest < PLAIN) => true,
        Role::Rule if likest >= PLAIN && likest - fit >= CLEARLY => false,
        Role::Rule => fit >= PLAIN || remainder.share <= SPELT_OUT,
    }
}

/// "Odd Even" is a name for either, and one kind of dots or groups is often called by another's.
fn is_title_applied(title: &Statement, candidate: &Candidate, guide: &Guide) -> bool {
    let stands_in = |applied: &'static Kind, named: &Kind| {
        applied.is_like(named)
            && (applied == named || !named.traits.opposes_twin || guide.brief.in_title.contains(&applied))
    };
    let applied =
        Kind::among(&guide.own, &candidate.puzzle).into_iter().chain(candidate.meanings().filter_map(|own| own.kind));
    applied.cartesian_product(&title.named).any(|(applied, named)| stands_in(applied, named))
}
