//! The step from a puzzle to its report.

use std::time::Instant;

use crate::puzzle::report::{Doubt, PuzzleReport, RulesFrom, Status};
use crate::puzzle::{AnswerLine, Constraint, Digits, Puzzle, source};
use crate::reader::Options;
use crate::rules::Kind;
use crate::solver::{self, Budget, Outcome};

/// Solves a valid puzzle within the timeout, and settles its status.
///
/// The rules count as the user's; a caller that chose them itself says so afterwards.
pub(crate) fn judge(puzzle: Puzzle, options: &Options) -> PuzzleReport {
    let budget = budget(options);
    // A filled grid is still checked against those of its rules that are known.
    let outcome = if puzzle.is_supported() || puzzle.givens.is_complete() {
        solver::solve(&puzzle, budget).outcome
    } else {
        Outcome::Unknown
    };
    judge_outcome(puzzle, outcome, budget, options)
}

/// The budget of a search that starts now.
pub(crate) fn budget(options: &Options) -> Budget {
    Budget { nodes: None, deadline: options.timeout.and_then(|timeout| Instant::now().checked_add(timeout)) }
}

/// [`judge`] for a puzzle that has been searched already. `budget` bounds the search for a conflict.
pub(crate) fn judge_outcome(mut puzzle: Puzzle, outcome: Outcome, budget: Budget, options: &Options) -> PuzzleReport {
    if !options.answer_lines.is_empty() {
        let is_on_board = |line: &AnswerLine| !line.cells(&puzzle.givens).is_empty();
        puzzle.answer_lines = options.answer_lines.iter().copied().filter(is_on_board).collect();
    }
    let mut report = PuzzleReport {
        page: None,
        place: 1,
        corners: None,
        status: status(&puzzle, &outcome),
        solution: None,
        answer_key: Vec::new(),
        kinds: Kind::of(&puzzle).into_iter().map(Kind::name).collect(),
        rules_from: RulesFrom::User,
        rules_reason: "the puzzle states them".into(),
        corrections: source::corrections(&puzzle),
        doubts: Vec::new(),
        conflict: Vec::new(),
        conflict_reason: String::new(),
        differing: Vec::new(),
        mistakes: Vec::new(),
        hint: None,
        puzzle,
    };
    match outcome {
        // What follows from some of the rules must not pass for what follows from all of them.
        _ if report.status == Status::Unsupported => {}
        Outcome::One(solution) => add_solution(&mut report, solution),
        Outcome::Many(first, second) => report.differing = first.differences(&second),
        Outcome::None => {
            let conflict = solver::conflict(&report.puzzle, budget);
            (report.conflict, report.conflict_reason) = (conflict.cells, conflict.message);
        }
        Outcome::Unknown => {}
    }
    for doubt in [source::doubts(&report.puzzle), unknown_rules(&report.puzzle)].concat() {
        report.add_doubt(doubt);
    }
    report
}

fn status(puzzle: &Puzzle, outcome: &Outcome) -> Status {
    match outcome {
        _ if puzzle.givens.is_complete() => Status::Filled,
        _ if !puzzle.is_supported() => Status::Unsupported,
        Outcome::One(_) => Status::Solved,
        Outcome::Many(..) => Status::Ambiguous,
        Outcome::None => Status::Contradictory,
        Outcome::Unknown => Status::Timeout,
    }
}

fn add_solution(report: &mut PuzzleReport, solution: Digits) {
    let entries = report.puzzle.entries.iter().flat_map(Digits::iter);
    let wrong = entries.filter(|&(cell, entry)| entry.is_filled() && entry != solution.get(cell));
    report.mistakes = wrong.map(|(cell, _)| cell).filter(|&cell| solution.has_cell(cell)).collect();
    report.answer_key = report.puzzle.answer_key(&solution);
    report.solution = Some(solution);
}

fn unknown_rules(puzzle: &Puzzle) -> Vec<Doubt> {
    let doubt = |constraint: &Constraint| {
        let message = match constraint {
            Constraint::Unknown { note, .. } if note.is_empty() => "no known rule explains this mark".into(),
            Constraint::Unknown { note, .. } => format!("no known rule explains {note}"),
            _ => format!("the constraint type {:?} is not known", constraint.type_name()),
        };
        Doubt { cells: constraint.cells(puzzle), message, alternatives: Vec::new() }
    };
    puzzle.constraints.iter().filter(|constraint| !constraint.is_supported()).map(doubt).collect()
}
