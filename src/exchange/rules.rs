//! A puzzle's rules in words, for a player who has only the export.

use crate::puzzle::{Cell, Constraint, Grid, Layout, Puzzle};
use crate::rules::Kind;

/// The rules, one a line, and then the printed rules, which may speak of marks that are drawn differently here.
pub(super) fn in_words(puzzle: &Puzzle) -> String {
    let mut sentences: Vec<String> = Vec::new();
    let of_kinds = Kind::of(puzzle).into_iter().filter_map(kind_rule).map(String::from);
    let remarks = puzzle.constraints.iter().filter_map(remark);
    for sentence in board_rules(puzzle).into_iter().chain(of_kinds).chain(remarks).chain(contest(puzzle)) {
        if !sentences.contains(&sentence) {
            sentences.push(sentence);
        }
    }
    match puzzle.rules_text.as_deref().map(str::trim).filter(|printed| !printed.is_empty()) {
        // So that the rules of a puzzle that goes back and forth do not grow.
        Some(printed) if sentences.iter().all(|sentence| printed.contains(sentence)) => printed.into(),
        Some(printed) => format!("{}\n\nAs printed: {printed}", sentences.join("\n")),
        None => sentences.join("\n"),
    }
}

fn board_rules(puzzle: &Puzzle) -> Vec<String> {
    let highest = |grid: &Grid| grid.size() - puzzle.star_count();
    let houses = match puzzle.constraints.contains(&Constraint::PairedRegions) {
        true => "row and column",
        false if puzzle.has_usual_grid() => "row, column and box",
        false => "row, column and outlined region",
    };
    let rule = |grid: &Grid| {
        let (at, reach) = (grid.at, grid.side() - 1);
        let place = match puzzle.grids.len() {
            1 => String::new(),
            _ => format!(" of the grid from {at} to {}", Cell::new(at.row + reach, at.col + reach)),
        };
        format!("Each {houses}{place} holds the digits 1 to {} once.", highest(grid))
    };
    let mut rules: Vec<_> = puzzle.grids.iter().map(rule).collect();
    if puzzle.givens.cells().count() < puzzle.givens.rows().max(puzzle.givens.cols()).pow(2) {
        rules.push("Dark cells stay empty.".into());
    }
    if puzzle.layout == Layout::Hex {
        rules.push("The board of hexagons is sheared into a square.".into());
    }
    rules
}

/// A kind's own rule, unless the board's rules cover it or its marks look different in an export.
fn kind_rule(kind: &Kind) -> Option<&'static str> {
    match kind.name() {
        "classic" | "irregular" | "fast_break" => None,
        "renban" => {
            Some("A coloured group or purple line holds distinct digits that form an unbroken run, in any order.")
        }
        "consecutive" => Some("Two cells with a white dot between them differ by 1."),
        _ => Some(kind.rule()),
    }
}

/// What a constraint says that neither its marks nor its kind's rule show.
fn remark(constraint: &Constraint) -> Option<String> {
    let all_given = |marks: &str, exhaustive: &bool| match exhaustive {
        true => format!("All possible {marks} are given."),
        false => format!("Not all possible {marks} need be given."),
    };
    Some(match constraint {
        Constraint::Consecutive { exhaustive, .. } => all_given("white dots", exhaustive),
        Constraint::Kropki { exhaustive, .. } => all_given("white and black dots", exhaustive),
        Constraint::Xv { exhaustive, .. } => all_given("X and V", exhaustive),
        Constraint::Stars { count } => format!("Stars in each row, column and region: {count}."),
        Constraint::Crossnumber { words, .. } => format!("The numbers: {}.", words.join(", ")),
        Constraint::Outside { depth, .. } if *depth != 3 => format!("{depth} cells are in reach of {constraint}."),
        Constraint::Slants => "No digit repeats along a thin slanted line.".into(),
        Constraint::Unknown { .. } | Constraint::Unlisted(_) => format!("Not understood: {constraint}."),
        _ => return None,
    })
}

fn contest(puzzle: &Puzzle) -> impl Iterator<Item = String> {
    let lines: Vec<_> = puzzle.answer_lines.iter().map(ToString::to_string).collect();
    let answer = (!lines.is_empty()).then(|| format!("Answer key: {}.", lines.join(", ")));
    answer.into_iter().chain(puzzle.points.as_ref().map(|points| format!("Points: {points}.")))
}
