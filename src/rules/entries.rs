//! Holds a player's entries against the solution. A digit is a mistake only if it is surely read; otherwise we ask.

use itertools::Itertools;

use crate::puzzle::report::{PuzzleReport, Question};
use crate::puzzle::transcript::Evidence;
use crate::puzzle::{Cell, Digits, Figure, Shape, Sort, Symbol, source};

/// An entry is a mistake from this probability of its digit on, unless the right one has more than a trace.
const SURELY_READ: f32 = 0.95;
const TRACE: f32 = 0.004;
/// An entry is taken for the right digit if that is at least this share as likely as the digit that was read.
const NEAR_EVEN: f32 = 0.5;
/// A cell that was read as empty gets a question from this probability of a digit on.
const MAYBE_WRITTEN: f32 = 0.15;

/// Sets `mistakes` and `finished`. The questions that were recorded stand until their entry is changed.
pub(super) fn check(report: &mut PuzzleReport) {
    let Some(solution) = &report.solution else { return };
    let puzzle = &report.puzzle;
    let entry = |cell| puzzle.entries.as_ref().map_or(Symbol::Empty, |entries| entries.get(cell));
    // An entry may be left under a given that was put in by hand.
    let is_free = |cell: &Cell| solution.has_cell(*cell) && !puzzle.givens.get(*cell).is_filled();
    report.questions.extend(source::questions(puzzle));
    report.questions.retain(|Question { cell, read, .. }| {
        is_free(cell) && entry(*cell).to_char() == read.unwrap_or('.') && entry(*cell) != solution.get(*cell)
    });
    let wrong = solution.cells().filter(is_free).filter(|&cell| entry(cell) != solution.get(cell)).collect_vec();
    let is_sure = |cell: &Cell| entry(*cell).is_filled() && report.questions.iter().all(|asked| asked.cell != *cell);
    report.finished = wrong.is_empty() && !puzzle.givens.is_complete();
    report.mistakes = wrong.into_iter().filter(is_sure).collect();
}

/// Adds what a picture shows of the player's work.
pub(super) fn add_play(report: &mut PuzzleReport, evidence: &Evidence) {
    add_candidates(report, evidence);
    check_as_read(report, evidence);
}

/// Checks the entries with the doubt that their reading deserves. Without a solution, every unsure one gets its
/// question, for the time when the puzzle has been corrected.
pub(super) fn check_as_read(report: &mut PuzzleReport, Evidence { drawing, frame }: &Evidence) {
    for (&spot, shares) in &drawing.play.entries {
        let Some(cell) = frame.cell(drawing, spot).filter(|&cell| report.puzzle.givens.get(cell) == Symbol::Empty)
        else {
            continue;
        };
        let share = |symbol| match symbol {
            Symbol::Digit(digit @ 1..=9) => shares[usize::from(digit) - 1],
            _ => 0.0,
        };
        let entry = report.puzzle.entries.as_ref().map_or(Symbol::Empty, |entries: &Digits| entries.get(cell));
        let (right, any) = (report.solution.as_ref().map(|solution| solution.get(cell)), shares.iter().sum::<f32>());
        let may_be_right = right.map_or(any - share(entry), share);
        if !entry.is_filled() {
            let message = "there is ink that was not read as a digit: did you write one?".into();
            report.questions.extend((any > MAYBE_WRITTEN).then_some(Question { cell, read: None, message }));
        } else if let Some(right) = right.filter(|_| may_be_right > NEAR_EVEN * share(entry)) {
            report.puzzle.entries.iter_mut().for_each(|entries| entries.set(cell, right));
        } else if share(entry) < SURELY_READ || may_be_right > TRACE {
            let message =
                format!("the writing was read as {}, but not surely: is that what you wrote?", entry.to_char());
            report.questions.push(Question { cell, read: Some(entry.to_char()), message });
        }
    }
    report.questions = std::mem::take(&mut report.questions).into_iter().unique_by(|asked| asked.cell).collect();
    check(report);
}

fn add_candidates(report: &mut PuzzleReport, Evidence { drawing, frame }: &Evidence) {
    let puzzle = &mut report.puzzle;
    for (&spot, marks) in &drawing.play.candidates {
        let is_open = |&cell: &Cell| {
            [Some(&puzzle.givens), puzzle.entries.as_ref()]
                .into_iter()
                .flatten()
                .all(|digits| digits.get(cell) == Symbol::Empty)
        };
        let Some(cell) = frame.cell(drawing, spot).filter(is_open) else { continue };
        let figure = Figure::new(Sort::Cell, [cell]).labelled(marks.iter().join(" ")).shaped(Shape::Candidates);
        puzzle.figures.push(Figure { decoration: true, ..figure });
    }
}
