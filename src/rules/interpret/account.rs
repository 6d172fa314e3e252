//! Accounts for every statement of the text: by a rule that is applied, or as left over.

use itertools::Itertools;

use super::candidates::Candidate;
use super::demands::{CLEARLY, Demand, Demands, FAIR, PLAIN};
use super::guide::Guide;
use super::proposals::Proposal;
use crate::puzzle::Constraint;
use crate::rules::Kind;
use crate::rules::wording::{FAINT, Role, Statement};

/// From this likeness, a statement is a kind's rule whatever the solver finds.
const VERBATIM: f32 = 0.75;
/// A statement whose words are those of the applied rules, up to this share, only spells them out.
const SPELT_OUT: f32 = 0.5;

/// The statements that none of a candidate's rules accounts for. The solver has shown that the `proven` kinds are meant.
pub(super) fn left_over<'a>(candidate: &Candidate, guide: &'a Guide, proven: &[&'static Kind]) -> Vec<&'a Statement> {
    let statements = guide.brief.statements.iter().enumerate();
    let left = statements.filter(|&(place, _)| !is_accounted_for(place, candidate, guide, proven));
    left.map(|(_, statement)| statement).unique_by(|statement| &statement.text).collect()
}

fn is_accounted_for(place: usize, candidate: &Candidate, guide: &Guide, proven: &[&'static Kind]) -> bool {
    let (brief, Demands { standing, statements }) = (&guide.brief, &*candidate.demands);
    let (statement, Demand { of_standing, likest, .. }) = (&brief.statements[place], statements[place]);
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
    // A user's rule that the solver has proven is what the text says of its marks, in whichever words.
    let is_of_users = spoken_of.iter().any(|&(own, kind, _)| {
        let is_of_its_marks = statement.scope.names_marks() && !own.meaning.claims.is_empty();
        kind.is_users() && proven.contains(&kind) && is_of_its_marks
    });
    let names_a_rule_without_marks =
        !statement.named.is_empty() && statement.named.iter().all(|kind| kind.has_no_marks());
    match statement.role {
        Role::Allusion => true,
        Role::Foreign | Role::Unread => false,
        Role::Title => is_name_applied(statement, candidate, guide),
        _ if names_a_rule_without_marks && !is_name_applied(statement, candidate, guide) => false,
        _ if wordings.is_empty() || remainder.says_otherwise => false,
        Role::Permission => true,
        _ if is_of_users && (likest < VERBATIM || stated.is_some()) => true,
        _ if remainder.says_more => stated.is_some_and(is_named) && fit >= FAIR,
        _ if remainder.is_turned_round && spoken_of.iter().all(|(_, kind, _)| !proven.contains(kind)) => false,
        Role::Aside => likest < PLAIN || likest - fit < CLEARLY,
        Role::Converse => candidate.puzzle.constraints.iter().any(Constraint::is_exhaustive),
        Role::Rule if remainder.share <= SPELT_OUT / 2.0 => true,
        Role::Rule if stated.is_some() => is_of_named || likest < VERBATIM || likest - fit < CLEARLY,
        Role::Rule if is_of_named && (statement.scope.names_marks() || likest < PLAIN) => true,
        Role::Rule if likest >= PLAIN && likest - fit >= CLEARLY => false,
        Role::Rule => fit >= PLAIN || remainder.share <= SPELT_OUT,
    }
}

/// "Odd Even" is a name for either, and one kind of dots or groups is often called by another's.
fn is_name_applied(title: &Statement, candidate: &Candidate, guide: &Guide) -> bool {
    let stands_in = |applied: &'static Kind, named: &Kind| {
        applied.is_like(named)
            && (applied == named || !named.traits.opposes_twin || guide.brief.in_title.contains(&applied))
    };
    let applied =
        Kind::among(&guide.own, &candidate.puzzle).into_iter().chain(candidate.meanings().filter_map(|own| own.kind));
    applied.cartesian_product(&title.named).any(|(applied, named)| stands_in(applied, named))
}
