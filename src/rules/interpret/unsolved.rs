//! The report when no reading has exactly one solution: the first as it is, with no rule that is a mere guess.

use super::candidates::Candidate;
use super::doubts::{self, kinds_of};
use super::proposals::Proposal;
use super::search::FIRST_NODES;
use super::tester::{Tester, Trial};
use super::weigher::DEPARTURE;
use super::{account, has_many_meanings, review};
use crate::Error;
use crate::puzzle::report::{PuzzleReport, Status};
use crate::puzzle::{Doubt, DoubtCode, Puzzle};
use crate::rules::kinds::Need;
use crate::rules::{Settings, verdict};
use crate::solver::Outcome;

/// The report, and the candidate that it is of. `None` if no meaning makes a valid puzzle of what is `printed`.
pub(super) fn as_first_read(
    printed: &Puzzle,
    trial: &Trial,
    tester: &mut Tester<'_>,
    settings: Settings<'_>,
) -> Result<Option<(PuzzleReport, Candidate)>, Error> {
    let Some((candidate, outcome)) = nearest(trial) else { return Ok(None) };
    tester.refill();
    let chosen = without_guesses(printed, candidate, outcome, tester)?;
    let mut report = verdict::judge(review::with_unknown_rules(&chosen, tester.guide), settings)?;
    let mut doubts = match (report.status, &report.solution) {
        // The search was too hard for the budget.
        (Status::Solved, Some(solution)) => {
            [chosen.doubts(solution), review::of_rules(printed, &chosen, tester)?].concat()
        }
        // A printed rule that was not understood may well be one of those on offer.
        (Status::Ambiguous | Status::Unsupported, _) if chosen.puzzle.is_supported() => {
            offers(printed, &chosen, tester)?
        }
        _ => Vec::new(),
    };
    doubts.extend(trial.cut_short_at.filter(|_| report.solution.is_none()).map(|_| doubts::of_too_many_meanings()));
    doubts.into_iter().for_each(|doubt| report.add_doubt(doubt));
    Ok(Some((report, chosen)))
}

/// Of the candidates that the words favour about equally, the one that comes nearest to one solution.
fn nearest(trial: &Trial) -> Option<&(Candidate, Outcome)> {
    let nearness = |outcome: &Outcome| match outcome {
        Outcome::Unknown => 0,
        Outcome::Many(..) => 1,
        _ => 2,
    };
    let valid = || trial.failures.iter().filter(|(candidate, _)| candidate.puzzle.validate().is_ok());
    let (likeliest, _) = valid().next()?;
    let is_as_stated = |candidate: &Candidate| {
        let is_spoken_for = likeliest.proposals.iter().any(|own| likeliest.demands.is_surely_stated(own));
        let has_its_kinds = candidate.meanings().map(|own| own.kind).eq(likeliest.meanings().map(|own| own.kind));
        !is_spoken_for || (has_its_kinds && candidate.cost < likeliest.cost + DEPARTURE / 2.0)
    };
    valid().min_by_key(|(candidate, outcome)| {
        (!is_as_stated(candidate), candidate.is_guesswork(), !candidate.is_usual(), nearness(outcome))
    })
}

/// The candidate with only those meanings that the user, the text or the solver speaks for. The figures of the others
/// stay as they are printed, since they may stand for a rule that gridlift lacks.
fn without_guesses(
    printed: &Puzzle,
    candidate: &Candidate,
    outcome: &Outcome,
    tester: &mut Tester<'_>,
) -> Result<Candidate, Error> {
    let guide = tester.guide;
    if guide.asked.is_some() {
        return Ok(candidate.clone());
    }
    let is_unstated = |own: &Proposal| {
        !candidate.demands.is_surely_stated(own)
            || own.meaning.kind.is_some_and(|kind| !guide.brief.has_a_demand_of(kind))
    };
    // Only words bring in a rule file, or a rule without marks.
    let is_by_words = |own: &Proposal| {
        own.meaning.kind.is_some_and(|kind| !kind.is_coded() || own.meaning.claims.is_empty() || !guide.goes_by_looks)
    };
    let left_over = account::left_over(candidate, guide, &[]);
    let falls_short = |own: &Proposal| {
        own.likest_statement()
            .is_some_and(|place| left_over.iter().any(|left| left.text == guide.brief.statements[place].text))
    };
    let usual = candidate.without(printed, |own| is_by_words(own) && (is_unstated(own) || falls_short(own)));
    if printed.givens.is_complete() {
        return Ok(usual);
    }
    let is_searched = usual.puzzle.is_supported() && usual.puzzle == candidate.puzzle;
    let of_known_rules = if is_searched { outcome.clone() } else { tester.solve(&usual.puzzle, FIRST_NODES)? };
    let is_rule = |own: &Proposal| own.meaning.kind.is_some();
    let is_open_ended = |own @ Proposal { meaning, .. }: &Proposal| {
        (is_rule(own) || meaning.is_guess())
            && meaning.claims.iter().all(|&place| has_many_meanings(&printed.figures[place]))
    };
    let has_unknown_rules = !account::left_over(&usual, guide, &[]).is_empty();
    Ok(match (of_known_rules, has_unknown_rules) {
        (Outcome::None, true) => usual.without(printed, is_rule),
        (_, true) => usual.without(printed, |own| is_rule(own) && is_unstated(own)),
        (Outcome::Many(..), false) => usual.without(printed, |own| is_open_ended(own) && is_unstated(own)),
        (Outcome::None, false) => {
            // If the rest has no solution either, the fault lies there.
            let is_guess =
                |own: &Proposal| is_unstated(own) && (is_open_ended(own) || (guide.brief.has_rules && is_rule(own)));
            let plainer = usual.without(printed, is_guess);
            let is_to_blame =
                plainer.puzzle != usual.puzzle && tester.solve(&plainer.puzzle, FIRST_NODES)? != Outcome::None;
            if is_to_blame { plainer } else { usual }
        }
        (Outcome::One(_) | Outcome::Unknown, false) => usual,
    })
}

/// A doubt for each rule without marks that would leave one solution. A puzzle that lacks a clue can be unique under
/// such a rule by luck, so none is ever applied.
fn offers(printed: &Puzzle, loose: &Candidate, tester: &mut Tester<'_>) -> Result<Vec<Doubt>, Error> {
    let mut offers = Vec::new();
    let guide = tester.guide;
    let meanings = guide.kinds.iter().filter(|_| guide.asked.is_none()).flat_map(|tried| tried.kind.meanings(printed));
    for meaning in meanings.filter(|meaning| meaning.need == Need::Offered) {
        let name = meaning.kind.map_or("", |kind| kind.name());
        let tighter = loose.with(printed, meaning);
        if let Outcome::One(_) = tester.solve(&tighter.puzzle, FIRST_NODES)? {
            let message = format!("it would have one solution under the rule {name}, which nothing was seen to state");
            offers.push(Doubt::new(DoubtCode::RuleWouldFit, message).or_else(kinds_of(&tighter.puzzle)));
        }
    }
    Ok(offers)
}
