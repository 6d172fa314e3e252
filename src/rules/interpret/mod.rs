//! Decides which puzzle a drawing is, and how far that can be trusted. It sees no pixels.

mod candidates;
mod decoration;
mod guide;
mod search;
#[cfg(test)]
mod tests;
mod trial;
mod variations;

pub(crate) use self::guide::Guide;
use self::search::{DOUBT_MARGIN, Reading, Search};
use self::trial::{Pass, Tester};
use crate::puzzle::report::{Correction, Doubt, PuzzleReport, RulesFrom, Status};
use crate::puzzle::transcript::{Drawing, Frame, Mark, Rival, Site, Spot};
use crate::puzzle::{Cell, Layout, Puzzle};
use crate::reader::Options;
use crate::rules::{Kind, verdict};
use crate::solver::Outcome;

/// The solver's nodes for all the readings of one board.
const BOARD_NODES: u64 = 400_000;
/// The costliest repair that is trusted, in log odds. A misprint is likelier than a costlier one.
const TRUSTED_REPAIR: f32 = 5.0;
/// The same for all the repairs of a board together.
const TRUSTED_REPAIRS: f32 = 7.0;
/// The same for a repair that only drops a mark: a puzzle often stays unique without a clue, so passing proves little.
const TRUSTED_REMOVAL: f32 = 2.0;

/// `None` if no valid puzzle can be made of the drawing.
pub(crate) fn decide(drawing: &Drawing, frame: &Frame, guide: &Guide, options: &Options) -> Option<PuzzleReport> {
    let limit = verdict::budget(options);
    let mut tester = Tester { guide, nodes_left: BOARD_NODES, limit };
    let search = search::search(drawing, frame, &mut tester, options.repair);
    let passes = search.plausible.iter().filter(|other| options.repair || other.changes.is_empty());
    let passes = passes.filter_map(|other| Some((other, other.pass.as_ref()?)));
    let mut mark_repair = None;
    let mut report = match passes.min_by(|a, b| a.0.total_cost().total_cmp(&b.0.total_cost())) {
        Some((best, pass)) => {
            let outcome = Outcome::One(pass.solution.clone());
            let puzzle = guide.with_unknown_rules(pass.candidate.puzzle.clone(), true);
            let mut report = verdict::judge_outcome(puzzle, outcome, limit, options);
            mark_repair = best.changes.iter().find(|change| is_open_ended(change.site));
            report.corrections = best.changes.iter().map(|change| correction(drawing, change)).collect();
            doubts(drawing, &search, best, pass).into_iter().for_each(|doubt| report.add_doubt(doubt));
            report
        }
        None => as_first_read(drawing, &search, &mut tester, options)?,
    };
    if !frame.unexplained.is_empty() {
        let message = "these thick lines do not outline equal regions".into();
        report.add_doubt(Doubt { cells: frame.unexplained.clone(), message, alternatives: Vec::new() });
    }
    unseen(drawing, frame).into_iter().for_each(|doubt| report.add_doubt(doubt));
    if frame.puzzle.layout == Layout::Torus {
        fold_cells(&mut report);
    }
    (report.rules_from, report.rules_reason) = (RulesFrom::Solver, solvers_reason(&report, &search).into());
    guide.review(&mut report);
    if let Some(repair) = mark_repair.filter(|_| guide.is_guessed(&report) && report.doubts.is_empty()) {
        let message = "a mark was repaired to fit rules that no text confirms".into();
        report.add_doubt(Doubt { cells: drawing.cells_at(repair.site), message, alternatives: Vec::new() });
    }
    Some(report)
}

/// The doubts about what may be printed and was not seen, which no solver can settle.
fn unseen(drawing: &Drawing, frame: &Frame) -> Vec<Doubt> {
    let cells = |spots: &[Spot]| spots.iter().filter_map(|&spot| frame.cell(drawing, spot)).collect::<Vec<_>>();
    let mut hidden = cells(&drawing.hidden);
    // A torus folds to its full size even if a part of it is outside the picture.
    let shown = cells(&drawing.spots().collect::<Vec<_>>());
    hidden.extend(frame.puzzle.givens.cells().filter(|cell| !shown.contains(cell)));
    let doubts = [
        (hidden, "these cells are covered, washed out or cut off: take the picture again with them in view"),
        (cells(&drawing.strays), "there may be an unfamiliar mark in or beside these cells"),
    ];
    let doubt = |(cells, message): (_, &str)| Doubt { cells, message: message.into(), alternatives: Vec::new() };
    doubts.into_iter().filter(|(cells, _)| !cells.is_empty()).map(doubt).collect()
}

/// The report when no reading passes: the first, under the meaning that comes nearest to solving.
fn as_first_read(
    drawing: &Drawing,
    search: &Search,
    tester: &mut Tester<'_>,
    options: &Options,
) -> Option<PuzzleReport> {
    let nearness = |outcome: &Outcome| match outcome {
        Outcome::Unknown => 0,
        Outcome::Many(..) => 1,
        _ => 2,
    };
    let valid = search.first.failures.iter().filter(|(candidate, _)| candidate.puzzle.validate().is_ok());
    let (candidate, outcome) =
        valid.min_by_key(|(candidate, outcome)| (candidate.is_guesswork(), nearness(outcome)))?;
    let mut puzzle = candidate.puzzle.clone();
    // If a line or shading fits no meaning while the rest holds, it stands for a rule that gridlift lacks.
    if let (Outcome::None, None, Some(plainer)) = (outcome, &tester.guide.asked, candidate.unexplained(&search.sheet)) {
        tester.nodes_left = BOARD_NODES;
        if !matches!(tester.solve(&plainer, BOARD_NODES), Outcome::None) {
            puzzle = plainer.puzzle;
        }
    }
    let mut report = verdict::judge(tester.guide.with_unknown_rules(puzzle, false), options);
    if report.status == Status::Solved {
        // The search was too hard for the budget, so it has ruled out no other reading.
        let open = drawing.rivals.iter().filter(|rival| rival.cost < DOUBT_MARGIN && changes_print(drawing, rival));
        let unsure: Vec<Doubt> = open
            .map(|rival| doubt_at(drawing, rival.site, drawing.marks.get(&rival.site), rival.mark.as_ref()))
            .collect();
        let suspicions = report.solution.as_ref().map(|solution| candidate.doubts(solution)).unwrap_or_default();
        [unsure, suspicions].concat().into_iter().for_each(|doubt| report.add_doubt(doubt));
    }
    Some(report)
}

/// Whether marks of this sort have several meanings, so that a repair has several chances to pass by luck.
fn is_open_ended(site: Site) -> bool {
    matches!(site, Site::Shade(_) | Site::Contrast(_) | Site::Edge(_))
}

fn changes_print(drawing: &Drawing, rival: &Rival) -> bool {
    let is_print = |mark: Option<&Mark>| !matches!(mark, None | Some(Mark::Entry(_)));
    !matches!(rival.site, Site::Contrast(_))
        && (is_print(drawing.marks.get(&rival.site)) || is_print(rival.mark.as_ref()))
}

fn doubts(drawing: &Drawing, search: &Search, best: &Reading, pass: &Pass) -> Vec<Doubt> {
    let mut doubts = pass.doubts.clone();
    for change in &best.changes {
        let is_removal = matches!(change.mark, None | Some(Mark::Entry(_)));
        let is_costly = change.cost > if is_removal { TRUSTED_REMOVAL } else { TRUSTED_REPAIR };
        // Pencil marks that have spoilt one sum may have spoilt another, which the solver need not notice.
        let is_among_pencil_marks = matches!(change.site, Site::Sum(_)) && !drawing.pencilled.is_empty();
        if is_costly || best.cost > TRUSTED_REPAIRS || is_among_pencil_marks {
            doubts.push(doubt_at(drawing, change.site, change.mark.as_ref(), drawing.marks.get(&change.site)));
        }
    }
    // A clue that was seen and not read fails as a rival, which does not make its site blank.
    let unread = drawing.inked.iter().filter(|&&site| mark_at(drawing, best, site).is_none());
    doubts.extend(unread.map(|&site| doubt_at(drawing, site, None, Some(&Mark::Strange))));
    let close = search.plausible.iter().filter(|other| other.total_cost() < best.total_cost() + DOUBT_MARGIN);
    for other in close.filter(|other| {
        other.pass.as_ref().is_none_or(|other| !same_print(&other.candidate.puzzle, &pass.candidate.puzzle))
    }) {
        let sites = best.changes.iter().chain(&other.changes).map(|change| change.site);
        let differing: Vec<_> =
            sites.filter(|&site| mark_at(drawing, best, site) != mark_at(drawing, other, site)).collect();
        for &site in &differing {
            doubts.push(doubt_at(drawing, site, mark_at(drawing, best, site), mark_at(drawing, other, site)));
        }
        if let Some(other) = other.pass.as_ref().filter(|other| differing.is_empty() && other.solution != pass.solution)
        {
            doubts.push(other_rules(&other.candidate.puzzle, "other rules fit the marks too, with another solution"));
        }
    }
    for rival in search.first.undecided().filter(|rival| rival.cost < best.total_cost() + DOUBT_MARGIN) {
        doubts.push(other_rules(&rival.puzzle, "the search for another meaning or reading of the marks was cut short"));
    }
    if search.cut_short_at.is_some_and(|cost| cost < best.cost + DOUBT_MARGIN / 2.0) {
        doubts.push(Doubt { message: "too many marks are unclear to check them all".into(), ..Doubt::default() });
    }
    doubts
}

fn same_print(first: &Puzzle, second: &Puzzle) -> bool {
    first.givens == second.givens && first.constraints == second.constraints
}

fn mark_at<'a>(drawing: &'a Drawing, other: &'a Reading, site: Site) -> Option<&'a Mark> {
    let change = other.changes.iter().find(|change| change.site == site);
    change.map_or(drawing.marks.get(&site), |change| change.mark.as_ref())
}

fn doubt_at(drawing: &Drawing, site: Site, chosen: Option<&Mark>, other: Option<&Mark>) -> Doubt {
    let (chosen, other) = (site.describe(chosen), site.describe(other));
    Doubt {
        cells: drawing.cells_at(site),
        message: format!("read as {chosen}, but it may be {other}"),
        alternatives: vec![other],
    }
}

fn other_rules(puzzle: &Puzzle, message: &str) -> Doubt {
    let kinds: Vec<_> = Kind::of(puzzle).into_iter().map(Kind::name).collect();
    Doubt { cells: Vec::new(), message: message.into(), alternatives: vec![kinds.join(",")] }
}

fn correction(drawing: &Drawing, Rival { site, mark, .. }: &Rival) -> Correction {
    Correction {
        cells: drawing.cells_at(*site),
        from: site.describe(drawing.marks.get(site)),
        to: site.describe(mark.as_ref()),
    }
}

/// A doubt about a copy beyond the edge of a torus is one about its cell.
fn fold_cells(report: &mut PuzzleReport) {
    let period = report.puzzle.givens.rows();
    let doubted = report.doubts.iter_mut().flat_map(|doubt| &mut doubt.cells);
    for cell in doubted.chain(report.corrections.iter_mut().flat_map(|correction| &mut correction.cells)) {
        *cell = Cell::new(cell.row % period, cell.col % period);
    }
}

fn solvers_reason(report: &PuzzleReport, search: &Search) -> &'static str {
    match (&report.solution, report.puzzle.constraints.is_empty()) {
        (_, true) if search.sheet.figures.is_empty() => "the grid has no marks besides its digits and borders",
        (Some(_), true) => "the shading is decoration: the puzzle has one solution without it",
        (Some(_), false) => "of the meanings that fit the marks, this is the strictest with exactly one solution",
        (None, _) => "no meaning of the marks gives exactly one solution, and this one comes nearest",
    }
}
