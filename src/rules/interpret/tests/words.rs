//! Which rules apply, on sheets whose figures are sure and whose words vary.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Value, json};

use super::super::*;
use crate::puzzle::transcript::Example;
use crate::puzzle::{Puzzle, Symbol};
use crate::rules::{Rulebook, judge};

const SOLUTION: [&str; 9] = [
    "194632587",
    "782954316",
    "635817249",
    "851729634",
    "367148952",
    "249563871",
    "526481793",
    "478396125",
    "913275468",
];
const WHISPERS: [&str; 3] = ["r1c1 r1c2 r1c3 r2c4 r3c5", "r5c2 r4c3 r4c4 r4c5 r5c6", "r8c3 r8c4 r8c5 r7c6 r7c7"];
const RUNS: [&str; 3] = ["r2c5 r2c6 r2c7 r3c7", "r7c4 r6c4 r6c5 r6c6", "r9c2 r9c3 r9c4"];
const SLOW: [&str; 3] = ["r2c8 r3c7 r2c7 r2c6 r1c7", "r7c2 r6c1 r6c2 r7c1 r8c2", "r5c4 r4c5 r5c5 r6c4 r6c5"];
const ODD: [&str; 6] = ["r1c1", "r2c5", "r4c4", "r6c3", "r7c8", "r9c5"];
const EVEN: [&str; 6] = ["r1c4", "r3c8", "r4c1", "r5c6", "r8c1", "r9c9"];

/// Figures or constraints with these fields, one on each list of cells.
fn on(lists: &[&str], fields: Value) -> Vec<Value> {
    let one = |cells: &&str| {
        let mut one = fields.clone();
        one["cells"] = cells.split(' ').collect();
        one
    };
    lists.iter().map(one).collect()
}

fn lines(lists: &[&str], colour: &str) -> Vec<Value> {
    on(lists, json!({"figure": "line", "colour": colour}))
}

fn shapes(lists: &[&str], shape: &str) -> Vec<Value> {
    on(lists, json!({"figure": "cell", "shape": shape, "colour": "grey"}))
}

fn rule(lists: &[&str], name: &str) -> Vec<Value> {
    on(lists, json!({"type": name}))
}

fn parse(puzzle: Value) -> Puzzle {
    Puzzle::from_json(&puzzle.to_string()).unwrap()
}

/// The figures, with no more givens than these constraints need.
fn sheet(figures: &[Vec<Value>], constraints: &[Vec<Value>]) -> Puzzle {
    sheet_under(figures, constraints, json!({}))
}

fn sheet_under(figures: &[Vec<Value>], constraints: &[Vec<Value>], rules: Value) -> Puzzle {
    let constraints = constraints.concat();
    let mut puzzle = parse(json!({"version": 1, "givens": SOLUTION, "rules": rules, "constraints": constraints}));
    let mut cells = puzzle.givens.cells().collect_vec();
    fastrand::Rng::with_seed(1).shuffle(&mut cells);
    for cell in cells {
        let mut looser = puzzle.clone();
        looser.givens.set(cell, Symbol::Empty);
        if judge(looser.clone(), Settings::default()).unwrap().status == Status::Solved {
            puzzle = looser;
        }
    }
    assert!(!puzzle.givens.is_complete(), "the constraints do not hold in the solution");
    parse(json!({"version": 1, "givens": puzzle.givens.to_rows(), "figures": figures.concat()}))
}

fn transcript(sheet: &Puzzle, title: &str, rules: &str) -> Transcript {
    let mut transcript = Transcript::exact(sheet.clone());
    transcript.declared.is_beside_prose = true;
    transcript.printed.title = (!title.is_empty()).then(|| title.into());
    transcript.printed.rules_text = Some(format!("Normal sudoku rules apply. {rules}"));
    transcript
}

fn report_with(transcript: &Transcript, settings: Settings) -> PuzzleReport {
    interpret([transcript], settings).unwrap().unwrap().1
}

fn report(sheet: &Puzzle, rules: &str) -> PuzzleReport {
    report_with(&transcript(sheet, "", rules), Settings::default())
}

fn has_the_solution(report: &PuzzleReport) -> bool {
    report.solution.as_ref().is_some_and(|solution| solution.to_rows() == SOLUTION)
}

#[track_caller]
fn assert_solved_as(report: &PuzzleReport, kinds: &[&str]) {
    let found = report.kinds.iter().copied().sorted().collect_vec();
    assert_eq!((report.status, &*found), (Status::Solved, kinds), "{:#?}", report.doubts);
    assert!(has_the_solution(report));
}

fn whispers() -> Puzzle {
    sheet(&[lines(&WHISPERS, "green")], &[rule(&WHISPERS, "german_whispers")])
}

const FIVE_APART: &str = "Neighbours on a line must differ by 5 or more.";

#[test]
fn each_colour_gets_the_rule_that_the_text_gives_it() {
    for [apart, run] in [["green", "purple"], ["purple", "green"]] {
        let figures = [lines(&WHISPERS, apart), lines(&RUNS, run)];
        let sheet = sheet(&figures, &[rule(&WHISPERS, "german_whispers"), rule(&RUNS, "renban")]);
        let text = format!(
            "Adjacent digits on a {apart} line differ by at least 5. \
             Each {run} line holds a set of consecutive digits in any order."
        );
        assert_solved_as(&report(&sheet, &text), &["german_whispers", "renban"]);
    }
}

#[test]
fn shapes_mean_what_the_text_says_and_are_not_solved_against_it() {
    let parity = [on(&[&ODD.join(" ")], json!({"type": "odd"})), on(&[&EVEN.join(" ")], json!({"type": "even"}))];
    let reversed = "Digits in circles are even. Digits in squares are odd.";
    let printed = |odd, even| sheet(&[shapes(&ODD, odd), shapes(&EVEN, even)], &parity);
    assert_solved_as(&report(&printed("square", "circle"), reversed), &["even", "odd"]);
    assert_ne!(report(&printed("circle", "square"), reversed).status, Status::Solved);
}

#[test]
fn digits_that_cannot_decrease_may_stay_the_same() {
    let sheet = sheet(&[on(&SLOW, json!({"figure": "thermo"}))], &[rule(&SLOW, "slow_thermo")]);
    assert_solved_as(&report(&sheet, "Along a thermometer, digits cannot decrease from the bulb."), &["slow_thermo"]);
}

#[test]
fn the_opposite_of_a_rule_is_not_taken_for_it() {
    for text in ["differ by at most 4", "differ by less than 5", "must not differ by 5 or more", "differ by exactly 5"]
    {
        let one_pair = sheet(&[lines(&["r1c1 r1c2"], "green")], &[rule(&["r1c1 r1c2"], "german_whispers")]);
        assert_ne!(report(&one_pair, &format!("Adjacent digits on a line {text}.")).status, Status::Solved, "{text}");
    }
}

#[test]
fn chatter_and_examples_leave_nothing_over() {
    let text = format!("{FIVE_APART} (For example, 2 may stand next to 8.) And that's it! Have fun.");
    assert_solved_as(&report(&whispers(), &text), &["german_whispers"]);
}

#[test]
fn a_sentence_that_is_left_over_is_a_doubt_beside_the_solution() {
    for sentence in
        ["Every 7 needs a wombat beside it.", "Exactly one given is incorrect.", "This is a non-consecutive sudoku."]
    {
        let report = report(&whispers(), &format!("{FIVE_APART} {sentence}"));
        assert_eq!((report.status, has_the_solution(&report)), (Status::Doubtful, true), "{sentence}");
        assert!(report.doubts.iter().any(|doubt| doubt.message.contains(sentence)), "{:#?}", report.doubts);
    }
}

#[test]
fn a_foreign_rule_is_a_doubt_and_the_foreign_standard_rules_are_none() {
    let mut transcript = transcript(&sheet(&[], &[]), "", "");
    let mut status = |text: &str| {
        transcript.printed.rules_text = Some(text.into());
        report_with(&transcript, Settings::default()).status
    };
    let standard = "Jede Zeile, jede Spalte und jeder Block enthält die Ziffern 1 bis 9 genau einmal.";
    assert_eq!(status(standard), Status::Solved);
    assert_eq!(status(&format!("{standard} Genau eine vorgegebene Ziffer ist gelogen.")), Status::Doubtful);
}

#[test]
fn a_title_that_names_a_kind_counts() {
    let titled = |sheet: &Puzzle, title| report_with(&transcript(sheet, title, ""), Settings::default());
    assert_solved_as(&titled(&whispers(), "German Whispers"), &["german_whispers"]);
    assert_eq!(titled(&sheet(&[], &[]), "Anti-Knight Sudoku").status, Status::Doubtful);
}

#[test]
fn a_rule_that_the_words_only_hint_at_must_be_needed() {
    let vague = "Neighbours on a line keep a wide difference.";
    assert!(has_the_solution(&report(&whispers(), vague)));
    let needless = sheet(&[lines(&WHISPERS, "green")], &[]);
    assert_ne!(report(&needless, "Lines are as the wombat likes them.").status, Status::Solved);
}

#[test]
fn a_solved_example_chooses_where_the_words_do_not() {
    let mut transcript = transcript(&whispers(), "", "Digits on a line behave as in the picture.");
    assert!(!has_the_solution(&report_with(&transcript, Settings::default())));
    let solution = report(&whispers(), FIVE_APART).solution.unwrap();
    transcript.example = Some(Arc::new(Example { printed: whispers(), solution }));
    assert!(has_the_solution(&report_with(&transcript, Settings::default())));
}

#[test]
fn a_users_rule_needs_no_text_of_its_own() {
    const HOLDS: &str = "cells[0] + 2 * cells[1] == value";
    let labels = [("r1c1 r1c2", 19), ("r3c4 r3c5", 10), ("r5c7 r5c8", 19), ("r7c2 r8c2", 16), ("r8c6 r9c6", 16)];
    let cages = |key: &str, name: &str| {
        labels.iter().flat_map(|(cells, label)| on(&[cells], json!({key: name, "label": label.to_string()}))).collect()
    };
    let mut rulebook = Rulebook::default();
    let file = format!("name = 'lopsided'\nfigure = 'cage'\nholds = '{HOLDS}'");
    rulebook.add("lopsided.toml", file.as_bytes()).unwrap();
    let rules = json!({"lopsided": {"figure": "cage", "holds": HOLDS}});
    let sheet = sheet_under(&[cages("figure", "cage")], &[cages("type", "lopsided")], rules);
    let transcript = transcript(&sheet, "", "A cage's clue is its first digit plus twice its second.");
    assert_ne!(report_with(&transcript, Settings::default()).status, Status::Solved);
    assert_solved_as(&report_with(&transcript, Settings { own: rulebook.own(), ..Settings::default() }), &["lopsided"]);
}

#[test]
fn a_search_that_is_cut_short_says_so() {
    let colours = ["green", "purple", "red", "blue", "orange", "yellow"];
    let figures = WHISPERS.iter().chain(&RUNS).zip(colours).map(|(cells, colour)| lines(&[cells], colour));
    let mut sheet = sheet(&figures.collect_vec(), &[]);
    sheet.givens.cells().collect_vec().into_iter().for_each(|cell| sheet.givens.set(cell, Symbol::Empty));
    let text = colours.map(|colour| format!("Digits on a {colour} line have some sum or difference.")).join(" ");
    let doubts = report(&sheet, &text).doubts;
    assert!(doubts.iter().any(|doubt| doubt.code == DoubtCode::SearchCutShort), "{doubts:#?}");
}
