//! What is left to check of a reading that has exactly one solution.

use super::candidates::Candidate;
use super::search::{Reading, Search};
use super::tester::{Pass, Trial};
use crate::puzzle::report::Correction;
use crate::puzzle::transcript::{DOUBT_MARGIN, Evidence, Rival};
use crate::puzzle::{Doubt, DoubtCode, Puzzle};
use crate::rules::Kind;
use crate::solver::Outcome;

/// The log odds against a mark beyond which it hardly shows.
const FAINTEST_MARK: f32 = 5.0;

/// The doubts about the meaning that `pass` gives to the reading `best`, and about what was left untried.
pub(super) fn of_pass(search: &Search, best: &Reading, pass: &Pass) -> Vec<Doubt> {
    let mut doubts = pass.doubts.clone();
    let of_same_marks = search.close_to(best, pass).filter(|other| other.changes == best.changes);
    let rivals = of_same_marks.filter_map(|other| other.pass.as_ref().filter(|other| pass.is_rivalled_by(other)));
    doubts.extend(rivals.map(of_other_rules));
    doubts.extend(of_untried(&search.first, pass, best.total_cost()));
    if search.cut_short_at.is_some_and(|cost| cost < best.cost + DOUBT_MARGIN / 2.0) {
        doubts.push(Doubt::new(DoubtCode::SearchCutShort, "too many marks are unclear to check them all"));
    }
    doubts
}

/// The doubt that another meaning of the same reading is nearly as likely, and has another solution.
pub(super) fn of_rival(best: &Pass, other: &Pass) -> Option<Doubt> {
    (other.cost < best.cost + DOUBT_MARGIN && best.is_rivalled_by(other)).then(|| of_other_rules(other))
}

fn of_other_rules(other: &Pass) -> Doubt {
    let message = "other rules fit the marks too, with another solution";
    Doubt::new(DoubtCode::OtherRulesFit, message).or_else(kinds_of(&other.candidate.puzzle))
}

/// The doubts about meanings that are nearly as likely as a pass, which costs so much in all, and were not ruled out.
pub(super) fn of_untried(trial: &Trial, pass: &Pass, cost: f32) -> Vec<Doubt> {
    let message = "the search for another meaning or reading of the marks was cut short";
    let is_rival = |rival: &&Candidate| match (rival.is_usual(), pass.is_settled) {
        (true, false) => rival.cost < cost + DOUBT_MARGIN,
        (true, true) | (false, false) => rival.cost < cost,
        (false, true) => rival.cost < cost && rival.lookalikes().next().is_none(),
    };
    let undecided = trial.undecided().filter(is_rival);
    let doubts = undecided.map(|rival| Doubt::new(DoubtCode::SearchCutShort, message).or_else(kinds_of(&rival.puzzle)));
    let is_cut_short = !pass.is_settled && trial.cut_short_at.is_some_and(|untried| untried < cost + DOUBT_MARGIN);
    doubts.chain(is_cut_short.then(of_too_many_meanings)).collect()
}

pub(super) fn of_too_many_meanings() -> Doubt {
    Doubt::new(DoubtCode::SearchCutShort, "the marks and the words allow too many meanings to try them all")
}

/// If a reading makes one solution of many by adding a mark that hardly shows, the doubt that offers it instead.
/// Nearly any clue that is added to such a puzzle has a fair chance of doing that.
pub(super) fn of_invention(evidence: &Evidence, search: &Search, reading: &Reading) -> Option<Doubt> {
    let is_loose = search.first.failures.iter().any(|(_, outcome)| matches!(outcome, Outcome::Many(..)));
    let is_invented =
        |change: &&Rival| change.cost > FAINTEST_MARK && !evidence.drawing.marks.contains_key(&change.site);
    let change = reading.changes.iter().find(is_invented).filter(|_| is_loose)?;
    let mark = change.site.describe(change.mark.as_ref());
    let message = format!("nothing shows here, but it would have one solution with {mark}");
    Some(Doubt::new(DoubtCode::MissedMark, message).at(evidence.cells_at(change.site)).or_else(mark))
}

pub(super) fn correction(evidence: &Evidence, Rival { site, mark, .. }: &Rival) -> Correction {
    let from = site.describe(evidence.drawing.marks.get(site));
    Correction { cells: evidence.cells_at(*site), from, to: site.describe(mark.as_ref()) }
}

/// As `--rules` takes them.
pub(super) fn kinds_of(puzzle: &Puzzle) -> String {
    Kind::of(puzzle).into_iter().map(Kind::name).collect::<Vec<_>>().join(",")
}
