//! Holds a player's entries against the solution. A digit is a mistake only if it is surely read; otherwise we ask.

use itertools::Itertools;

use crate::puzzle::report::{PuzzleReport, Question};
use crate::puzzle::transcript::Evidence;
use crate::puzzle::{Cell, Digits, Figure, Shape, Sort, Symbol, source};

fn env(name: &str, usual: f32) -> f32 {
    std::env::var(name).ok().and_then(|text| text.parse().ok()).unwrap_or(usual)
}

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

/// Adds what a picture shows of the player's work, and checks that with the doubt that its reading deserves.
pub(super) fn add_play(report: &mut PuzzleReport, evidence @ Evidence { drawing, frame }: &Evidence) {
    add_candidates(report, evidence);
    let Some(solution) = &report.solution else { return };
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
        let (right, any) = (solution.get(cell), shares.iter().sum::<f32>());
        if std::env::var("DUMP").is_ok() && entry != right {
            eprintln!(
                "{cell} {} {} read {:.4} right {:.5} any {any:.4}",
                entry.to_char(),
                right.to_char(),
                share(entry),
                share(right)
            );
        }
        if entry.is_filled() && share(right) > env("CLOSE", 0.15) {
            report.puzzle.entries.iter_mut().for_each(|entries| entries.set(cell, right));
        } else if entry.is_filled() && (share(entry) < env("SURE", 0.95) || share(right) > env("RIGHT", 0.01)) {
            let message =
                format!("the writing was read as {}, but not surely: is that what you wrote?", entry.to_char());
            report.questions.push(Question { cell, read: Some(entry.to_char()), message });
        } else if !entry.is_filled() && any > env("ANY", 0.15) {
            let message = "there is ink that was not read as a digit: did you write one?".into();
            report.questions.push(Question { cell, read: None, message });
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
