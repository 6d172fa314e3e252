//! Decides which puzzle a transcript is, and how far that can be trusted.

mod account;
mod candidates;
mod clusters;
mod covers;
mod decoration;
mod demands;
mod doubts;
mod from_file;
mod guide;
mod luck;
mod proposals;
mod review;
mod search;
mod tester;
#[cfg(test)]
mod tests;
mod unsolved;
mod variations;
mod weigher;

use self::guide::Guide;
use self::tester::Tester;
use super::{Settings, kinds, verdict};
use crate::Error;
use crate::puzzle::report::{PuzzleReport, RulesFrom, Status};
use crate::puzzle::transcript::{Evidence, Standing, Transcript};
use crate::puzzle::{DoubtCode, Figure, Sort};
use crate::solver::{self, Budget, Outcome};

/// A classic that needs more of the solver's nodes than this is most likely misread.
const CLASSIC_NODES: u64 = 10_000;

/// The report for the first of a board's transcripts that has one solution, or else for the likeliest, and its place
/// among them. `None` if no valid puzzle can be made of any.
pub(crate) fn interpret<'a>(
    transcripts: impl IntoIterator<Item = &'a Transcript>,
    settings: Settings<'_>,
) -> Result<Option<(usize, PuzzleReport)>, Error> {
    let mut unsolved = None;
    for (place, transcript) in transcripts.into_iter().enumerate() {
        let Some(evidence) = &transcript.evidence else {
            return Ok(Some((place, from_file::report(transcript, settings)?)));
        };
        let Some(mut report) = decide(transcript, evidence, settings)? else { continue };
        let is_flawless = report.status == Status::Solved && report.corrections.is_empty();
        let lines = transcript.doubts.iter().filter(|doubt| doubt.code == DoubtCode::UnclearAnswerLine);
        lines.filter(|_| settings.answer_lines.is_empty()).for_each(|doubt| report.add_doubt(doubt.clone()));
        match (transcript.standing, &report.solution) {
            (Standing::NeedsFlawlessSolution, _) if !is_flawless => {}
            // Boxes that do not show make a table of the grid, unless it solves as a sudoku much as it was read.
            _ if !evidence.frame.is_printed && (report.solution.is_none() || report.corrections.len() > 1) => {}
            (_, Some(_)) => return Ok(Some((place, report))),
            (Standing::Plain, None) => unsolved = unsolved.or(Some((place, report))),
            (_, None) => {}
        }
    }
    Ok(unsolved)
}

/// Whether the likeliest reading is a classic with one solution, whose shading, if any, is plainly decoration.
pub(crate) fn needs_no_text(Transcript { printed, .. }: &Transcript, settings: Settings<'_>) -> Result<bool, Error> {
    let is_plain = printed.figures.iter().all(|figure| figure.sort == Sort::Shading)
        && decoration::decoration(printed).is_none_or(|meaning| !meaning.is_guess())
        && printed.has_usual_grid()
        && !printed.givens.is_complete();
    let budget = Budget { nodes: Some(CLASSIC_NODES), ..settings.budget() };
    Ok(is_plain && printed.validate().is_ok() && matches!(solver::solve(printed, budget)?.outcome, Outcome::One(_)))
}

/// `None` if no valid puzzle can be made of the transcript.
fn decide(transcript: &Transcript, evidence: &Evidence, settings: Settings<'_>) -> Result<Option<PuzzleReport>, Error> {
    let printed = &transcript.printed;
    let guide = Guide::new(transcript, settings);
    let mut tester = Tester::new(&guide, settings.budget());
    let search = search::search(printed, evidence, &mut tester, settings.repair)?;
    let best = search.best(settings.repair);
    let invention = best.and_then(|(reading, _)| doubts::of_invention(evidence, &search, reading));
    let best = best.filter(|_| invention.is_none());
    let (mut report, candidate) = match best {
        Some((reading, pass)) => {
            let outcome = Outcome::One(pass.solution.clone());
            let mut report = verdict::judge_outcome(pass.candidate.puzzle.clone(), outcome, tester.limit, settings);
            report.corrections = reading.changes.iter().map(|change| doubts::correction(evidence, change)).collect();
            let of_reading = doubts::of_pass(evidence, &search, reading, pass, &kinds::all_figures(&report.puzzle));
            let sheet = evidence.read_with(&reading.changes.iter().collect::<Vec<_>>());
            let of_rules = review::of_rules(&sheet, &pass.candidate, &mut tester)?;
            of_reading.into_iter().chain(of_rules).for_each(|doubt| report.add_doubt(doubt));
            (report, pass.candidate.clone())
        }
        None => {
            let Some((mut report, candidate)) = unsolved::as_first_read(printed, &search.first, &mut tester, settings)?
            else {
                return Ok(None);
            };
            // The search was too hard for the budget, so it has ruled out no other reading.
            let rivals = report.solution.as_ref().map(|_| evidence.close_rivals(&kinds::all_figures(&report.puzzle)));
            rivals.into_iter().flatten().for_each(|doubt| report.add_doubt(doubt));
            (report, candidate)
        }
    };
    let unseen = transcript.doubts.iter().filter(|doubt| doubt.code != DoubtCode::UnclearAnswerLine);
    unseen.chain(&invention).for_each(|doubt| report.add_doubt(doubt.clone()));
    (report.rules_from, report.rules_reason) = (RulesFrom::Solver, solvers_reason(&report, transcript).into());
    review::credit(&mut report, &candidate, &guide);
    if let Some((reading, _)) = best.filter(|_| review::is_guessed(&candidate, &guide) && report.doubts.is_empty()) {
        doubts::of_lucky_repair(evidence, reading).into_iter().for_each(|doubt| report.add_doubt(doubt));
    }
    Ok(Some(report))
}

/// Whether so many kinds are printed like this that its look speaks for none.
fn has_many_meanings(figure: &Figure) -> bool {
    figure.sort == Sort::Shading || figure.is(Sort::Line, None) || (figure.sort == Sort::Margin && !figure.is_slanted())
}

fn solvers_reason(report: &PuzzleReport, transcript: &Transcript) -> &'static str {
    match (&report.solution, report.puzzle.constraints.is_empty()) {
        _ if report.status == Status::Unsupported => {
            "only the rules that are stated or that leave no choice were applied"
        }
        (_, true) if transcript.printed.figures.is_empty() => "the grid has no marks besides its digits and borders",
        (Some(_), true) => "the shading is decoration: the puzzle has one solution without it",
        (Some(_), false) => "of the meanings that fit the marks, this is the strictest with exactly one solution",
        (None, _) => "no meaning of the marks gives exactly one solution, and this one comes nearest",
    }
}
