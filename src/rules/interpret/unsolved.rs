//! The report when no reading has exactly one solution: the first as it is, with no rule that is a mere guess.

use super::candidates::{Candidate, Candidates};
use super::doubts::kinds_of;
use super::search::{FIRST_NODES, Search};
use super::tester::Tester;
use crate::Error;
use crate::puzzle::report::{PuzzleReport, Status};
use crate::puzzle::transcript::Evidence;
use crate::puzzle::{Doubt, DoubtCode, Figure, Puzzle, Sort};
use crate::rules::kinds::Meaning;
use crate::rules::{Settings, kinds, verdict};
use crate::solver::Outcome;

/// `None` if no meaning makes a valid puzzle of what is `printed`.
pub(super) fn as_first_read(
    printed: &Puzzle,
    evidence: &Evidence,
    search: &Search,
    tester: &mut Tester<'_>,
    settings: Settings<'_>,
) -> Result<Option<PuzzleReport>, Error> {
    let nearness = |outcome: &Outcome| match outcome {
        Outcome::Unknown => 0,
        Outcome::Many(..) => 1,
        _ => 2,
    };
    let valid = search.first.failures.iter().filter(|(candidate, _)| candidate.puzzle.validate().is_ok());
    let nearest = valid.min_by_key(|(candidate, outcome)| (candidate.is_guesswork(), nearness(outcome)));
    let Some((candidate, outcome)) = nearest else { return Ok(None) };
    tester.refill();
    let chosen = without_guesses(printed, candidate, outcome, tester)?;
    let mut report = verdict::judge(tester.guide.with_unknown_rules(chosen.puzzle.clone(), false), settings)?;
    let doubts = match (report.status, &report.solution) {
        // The search was too hard for the budget, so it has ruled out no other reading.
        (Status::Solved, Some(solution)) => {
            [evidence.close_rivals(&kinds::all_figures(&report.puzzle)), chosen.doubts(solution)].concat()
        }
        // A printed rule that was not understood may well be one of those on offer.
        (Status::Ambiguous | Status::Unsupported, _) if chosen.puzzle.is_supported() => {
            offers(printed, &chosen, tester)?
        }
        _ => Vec::new(),
    };
    doubts.into_iter().for_each(|doubt| report.add_doubt(doubt));
    Ok(Some(report))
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
    if guide.asked.is_some() || printed.givens.is_complete() {
        return Ok(candidate.clone());
    }
    let of_known_rules =
        if candidate.puzzle.is_supported() { outcome.clone() } else { tester.solve(candidate, FIRST_NODES)? };
    let is_unstated = |meaning: &Meaning| meaning.kind.is_none_or(|kind| !guide.is_stated(kind));
    let is_open_ended = |meaning: &Meaning| {
        (meaning.kind.is_some() || meaning.is_guess())
            && meaning.claims.iter().all(|&place| has_many_meanings(&printed.figures[place]))
    };
    Ok(match (of_known_rules, guide.has_unknown_rules()) {
        (Outcome::None, true) => candidate.without(printed, |meaning| meaning.kind.is_some()),
        (_, true) => candidate.without(printed, |meaning| meaning.kind.is_some() && is_unstated(meaning)),
        (Outcome::Many(..), false) => {
            candidate.without(printed, |meaning| is_open_ended(meaning) && is_unstated(meaning))
        }
        (Outcome::None, false) => {
            // If the rest has no solution either, the fault lies there.
            let is_against_text = |meaning: &Meaning| guide.has_rules && meaning.kind.is_some() && is_unstated(meaning);
            let plainer = candidate.without(printed, |meaning| is_open_ended(meaning) || is_against_text(meaning));
            let is_to_blame =
                plainer.puzzle != candidate.puzzle && tester.solve(&plainer, FIRST_NODES)? != Outcome::None;
            if is_to_blame { plainer } else { candidate.clone() }
        }
        (Outcome::One(_) | Outcome::Unknown, false) => candidate.clone(),
    })
}

fn has_many_meanings(figure: &Figure) -> bool {
    figure.sort == Sort::Shading || figure.is(Sort::Line, None) || (figure.sort == Sort::Margin && !figure.is_slanted())
}

/// A doubt for each rule without marks that would leave one solution. A puzzle that lacks a clue can be unique under
/// such a rule by luck, so none is ever applied.
fn offers(printed: &Puzzle, loose: &Candidate, tester: &mut Tester<'_>) -> Result<Vec<Doubt>, Error> {
    let mut offers = Vec::new();
    for meaning in Candidates::of(printed, tester.guide).offered {
        let name = meaning.kind.map_or("", |kind| kind.name());
        let tighter = loose.with(printed, meaning);
        if let Outcome::One(_) = tester.solve(&tighter, FIRST_NODES)? {
            let message = format!("it would have one solution under the rule {name}, which nothing was seen to state");
            offers.push(Doubt::new(DoubtCode::RuleWouldFit, message).or_else(kinds_of(&tighter.puzzle)));
        }
    }
    Ok(offers)
}
