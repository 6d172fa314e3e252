//! A puzzle's `source`: where it was read, and how surely.
//!
//! Users edit it by hand and other tools add to it, so nothing in it is ever an error.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::puzzle::report::{Correction, PuzzleReport, Question};
use crate::puzzle::{Doubt, DoubtCode, Puzzle};

/// The fields of a report that travel with its puzzle.
const FROM_REPORT: [&str; 5] = ["page", "corners", "status", "corrections", "doubts"];

/// Notes in the report's puzzle that it was read from `file`.
pub(crate) fn record(report: &mut PuzzleReport, file: &str) {
    let mut fields = json!(report);
    let mut source = Map::from_iter([("file".into(), file.into())]);
    source.extend(FROM_REPORT.map(|name| (name.into(), fields[name].take())));
    source.extend((!report.questions.is_empty()).then(|| ("questions".into(), fields["questions"].take())));
    report.puzzle.source = Some(source.into());
}

pub(crate) fn page(puzzle: &Puzzle) -> usize {
    field(puzzle, "page").unwrap_or(1)
}

pub(crate) fn corners(puzzle: &Puzzle) -> Option<[[f32; 2]; 4]> {
    field(puzzle, "corners")
}

pub(crate) fn corrections(puzzle: &Puzzle) -> Vec<Correction> {
    field(puzzle, "corrections").unwrap_or_default()
}

/// One that was retyped, with a bare number for `read`, still stands.
pub(crate) fn questions(puzzle: &Puzzle) -> Vec<Question> {
    let question = |json: &Value| {
        let cell = json["cell"].as_str()?.parse().ok()?;
        let read = json["read"].to_string().trim_matches('"').parse().ok();
        Some(Question { cell, read, message: json["message"].as_str().unwrap_or("is that what you wrote?").into() })
    };
    field::<Vec<Value>>(puzzle, "questions").iter().flatten().filter_map(question).collect()
}

/// A doubt in some other form is quoted, since only deleting it may make it go away.
pub(crate) fn doubts(puzzle: &Puzzle) -> Vec<Doubt> {
    let listed = match field(puzzle, "doubts") {
        None | Some(Value::Null) => Vec::new(),
        Some(Value::Array(doubts)) => doubts,
        Some(other) => vec![other],
    };
    let doubt = |json: &Value| {
        serde_json::from_value(json.clone()).unwrap_or_else(|_| {
            let message = json.get("message").unwrap_or(json).as_str().map_or_else(|| json.to_string(), String::from);
            Doubt::new(DoubtCode::Other, message)
        })
    };
    listed.iter().map(doubt).collect()
}

fn field<T: DeserializeOwned>(puzzle: &Puzzle, name: &str) -> Option<T> {
    T::deserialize(puzzle.source.as_ref()?.get(name)?).ok()
}
