//! What is left to check of a reading that has exactly one solution.

use super::candidates::Candidate;
use super::search::{Reading, Search};
use super::tester::{Pass, Trial};
use crate::puzzle::report::Correction;
use crate::puzzle::transcript::{DOUBT_MARGIN, Drawing, Evidence, Mark, Rival, Site};
use crate::puzzle::{Doubt, DoubtCode, Figure, Puzzle};
use crate::rules::Kind;
use crate::solver::Outcome;

/// The costliest repair that is trusted, in log odds. A misprint is likelier than a costlier one.
const TRUSTED_REPAIR: f32 = 5.0;
/// The same for all the repairs of a board together.
const TRUSTED_REPAIRS: f32 = 7.0;
/// The same for a repair that only drops a mark: a puzzle often stays unique without a clue, so passing proves little.
const TRUSTED_REMOVAL: f32 = 2.0;

/// `figures` are those of the puzzle that `best` and `pass` make.
pub(super) fn of_pass(
    evidence: &Evidence,
    search: &Search,
    best: &Reading,
    pass: &Pass,
    figures: &[Figure],
) -> Vec<Doubt> {
    let drawing = &evidence.drawing;
    let doubt_at = |site, marks: [Option<&Mark>; 2]| evidence.doubt_at(site, marks, figures);
    let mut doubts = pass.doubts.clone();
    for change in &best.changes {
        let is_removal = matches!(change.mark, None | Some(Mark::Entry(_)));
        let is_costly = change.cost > if is_removal { TRUSTED_REMOVAL } else { TRUSTED_REPAIR };
        // Pencil marks that have spoilt one sum may have spoilt another, which the solver need not notice.
        let is_among_pencil_marks = matches!(change.site, Site::Sum(_)) && !drawing.pencilled.is_empty();
        if is_costly || best.cost > TRUSTED_REPAIRS || is_among_pencil_marks {
            doubts.push(doubt_at(change.site, [change.mark.as_ref(), drawing.marks.get(&change.site)]));
        }
    }
    // A clue that was seen and not read fails as a rival, which does not make its site blank.
    let unread = drawing.inked.iter().filter(|&&site| mark_at(drawing, best, site).is_none());
    doubts.extend(unread.map(|&site| doubt_at(site, [None, Some(&Mark::Strange)])));
    let close = search.plausible.iter().filter(|other| other.total_cost() < best.total_cost() + DOUBT_MARGIN);
    for other in close.filter(|other| {
        other.pass.as_ref().is_none_or(|other| !same_print(&other.candidate.puzzle, &pass.candidate.puzzle))
    }) {
        let sites = best.changes.iter().chain(&other.changes).map(|change| change.site);
        let marks = sites.map(|site| (site, [best, other].map(|reading| mark_at(drawing, reading, site))));
        let differing: Vec<_> = marks.filter(|(_, [ours, theirs])| ours != theirs).collect();
        doubts.extend(differing.iter().map(|&(site, marks)| doubt_at(site, marks)));
        let rival = other.pass.as_ref().filter(|other| differing.is_empty() && pass.is_rivalled_by(other));
        doubts.extend(rival.map(of_other_rules));
    }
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
        |change: &&Rival| change.cost > TRUSTED_REPAIR && !evidence.drawing.marks.contains_key(&change.site);
    let change = reading.changes.iter().find(is_invented).filter(|_| is_loose)?;
    let mark = change.site.describe(change.mark.as_ref());
    let message = format!("nothing shows here, but it would have one solution with {mark}");
    Some(Doubt::new(DoubtCode::MissedMark, message).at(evidence.cells_at(change.site)).or_else(mark))
}

/// Shading and the marks on edges have several meanings, so a repair of one has several chances to pass by luck.
pub(super) fn of_lucky_repair(evidence: &Evidence, reading: &Reading) -> Option<Doubt> {
    let mut sites = reading.changes.iter().map(|change| change.site);
    let site = sites.find(|site| matches!(site, Site::Shade(_) | Site::Contrast(_) | Site::Edge(_)))?;
    let message = "a mark was repaired to fit rules that no text confirms";
    Some(Doubt::new(DoubtCode::UnclearMark, message).at(evidence.cells_at(site)))
}

pub(super) fn correction(evidence: &Evidence, Rival { site, mark, .. }: &Rival) -> Correction {
    let from = site.describe(evidence.drawing.marks.get(site));
    Correction { cells: evidence.cells_at(*site), from, to: site.describe(mark.as_ref()) }
}

/// As `--rules` takes them.
pub(super) fn kinds_of(puzzle: &Puzzle) -> String {
    Kind::of(puzzle).into_iter().map(Kind::name).collect::<Vec<_>>().join(",")
}

fn same_print(first: &Puzzle, second: &Puzzle) -> bool {
    first.givens == second.givens && first.constraints == second.constraints
}

fn mark_at<'a>(drawing: &'a Drawing, reading: &'a Reading, site: Site) -> Option<&'a Mark> {
    let change = reading.changes.iter().find(|change| change.site == site);
    change.map_or(drawing.marks.get(&site), |change| change.mark.as_ref())
}
