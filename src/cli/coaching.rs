//! What is printed for someone who solves by hand: the check, a hint, or all the steps.

use gridlift::puzzle::{Digits, Symbol};
use gridlift::{PuzzleReport, Reveal, Status, Step};

use crate::describe::at;

pub fn lines(report: &PuzzleReport, reveal: Reveal) -> Vec<String> {
    let mut lines = check(report, reveal);
    if let Some(hint) = &report.hint {
        let length = if hint.steps.len() > 1 { format!(", in {} steps", hint.steps.len()) } else { String::new() };
        lines.push(format!("hint: {} is {}{length}", hint.cell, hint.digit));
        lines.extend(numbered(&hint.steps).map(|line| format!("  {line}")));
    } else if reveal == Reveal::Hint && report.finished {
        lines.push("no hint is needed".into());
    }
    if let Some(steps) = &report.steps {
        lines.extend(numbered(steps));
        lines.extend(match (&report.rating, report.status) {
            (Some(rating), _) => Some(format!("rated {rating}")),
            (None, Status::Ambiguous) => Some("no further step was found that holds for every solution".into()),
            (None, _) if !steps.is_empty() => Some("not rated: time ran out; give a longer --timeout".into()),
            (None, Status::Solved | Status::Doubtful | Status::Filled) => None,
            (None, _) => Some("no steps: they need a puzzle with known rules and a solution".into()),
        });
    }
    lines
}

fn numbered(steps: &[Step]) -> impl Iterator<Item = String> {
    (1..).zip(steps).map(|(number, step)| format!("{number}. {} [{}]", step.text, step.technique))
}

fn check(report: &PuzzleReport, reveal: Reveal) -> Vec<String> {
    let (mut lines, is_solved) = (Vec::new(), matches!(report.status, Status::Solved | Status::Doubtful));
    if !report.mistakes.is_empty() {
        lines.push(format!("wrong entries{}", at(&report.mistakes)));
        lines.extend(report.broken_rules.iter().map(|broken| format!("  {}: {}", broken.cell, broken.message)));
    } else if report.finished {
        lines.push("finished, and every digit is right".into());
    } else if matches!(reveal, Reveal::Mistakes | Reveal::Hint) && is_solved {
        let entries = report.puzzle.entries.iter().flat_map(Digits::iter);
        let is_checked =
            |&(cell, entry): &(_, Symbol)| entry.is_filled() && report.questions.iter().all(|asked| asked.cell != cell);
        lines.extend(match (entries.filter(is_checked).count(), report.questions.is_empty()) {
            (0, _) if reveal == Reveal::Hint => None,
            (0, true) => Some("no written digits to check".into()),
            (count, true) => Some(format!("no mistakes among {count} written")),
            (count, false) => Some(format!("no mistakes among the {count} that were surely read")),
        });
    }
    let asked = report.questions.iter().filter(|_| is_solved);
    lines.extend(asked.map(|question| format!("question at {}: {}", question.cell, question.message)));
    lines
}
