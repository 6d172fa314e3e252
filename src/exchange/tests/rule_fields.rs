//! The fields that mean what a rule file says, and the rules that have no field.

use super::*;

const RUN: [&str; 3] = ["R1C1", "R1C2", "R2C3"];

/// An empty document of this size with these fields on top.
fn sized(size: usize, mut fields: Value) -> Value {
    (fields["size"], fields["grid"]) = (json!(size), json!(vec![vec![json!({}); size]; size]));
    fields
}

fn dot(cells: [&str; 2], value: &str) -> Value {
    if value.is_empty() { json!({"cells": cells}) } else { json!({"cells": cells, "value": value}) }
}

fn notes(puzzle: &Puzzle) -> String {
    export(puzzle, None, ExportFormat::FPuzzles).notes.join("\n")
}

/// Asserts what the fields of a 9x9 document are read as, and that they are written as they came, with no rider.
fn assert_both_ways(fields: Value, expected: &[&str]) -> Puzzle {
    let puzzle = read(&sized(9, fields.clone()));
    assert_eq!((types(&puzzle), puzzle.is_supported()), (expected.to_vec(), true), "{fields}");
    let written = document(&puzzle);
    for key in fields.as_object().unwrap().keys().map(String::as_str).chain(["nonconsecutive", "negative", "gridlift"])
    {
        assert_eq!(written[key], fields[key], "{key} of {fields}");
    }
    let back = read(&written);
    assert_eq!((&back.constraints, back.figures.len(), notes(&puzzle).as_str()), (&puzzle.constraints, 0, ""));
    puzzle
}

#[test]
fn each_field_is_its_rule_both_ways() {
    let lines = [
        ("betweenline", "between_lines"),
        ("regionsumline", "region_sum_lines"),
        ("lockout", "lockout_lines"),
        ("entropicline", "entropic_lines"),
        ("modularline", "modular_lines"),
        ("nabner", "nabner_lines"),
        ("doublearrow", "double_arrows"),
        ("zipperline", "zipper_lines"),
        ("slowthermometer", "slow_thermo"),
    ];
    for (key, rule) in lines {
        assert_both_ways(json!({key: [{"lines": [RUN]}]}), &[rule]);
    }
    for (value, rule) in [("5", "german_whispers"), ("4", "dutch_whispers"), ("6", "whispers_by")] {
        assert_both_ways(json!({"whispers": [{"lines": [RUN], "value": value}]}), &[rule]);
    }
    for house in ["row", "column", "box"] {
        let rule = format!("{house}_indexing");
        let fields = json!({format!("{house}indexer"): [{"cells": ["R1C1"]}, {"cells": ["R2C1"]}]});
        assert_both_ways(fields, &[&rule, &rule]);
    }
    assert_both_ways(json!({"minimum": [{"cell": "R1C1"}]}), &["minimum"]);
    assert_both_ways(json!({"disjointgroups": true}), &["disjoint_groups"]);
}

#[test]
fn a_gap_that_is_not_stated_follows_from_the_size() {
    let gap = |key: &str| json!(read(&sized(6, json!({key: [{"lines": [RUN]}]}))).constraints[0])["parameters"].take();
    assert_eq!([gap("whispers"), gap("lockout")], [json!({"gap": 3}), json!({"gap": 3})]);
    assert_eq!(types(&read(&sized(9, json!({"whispers": [{"lines": [RUN]}]})))), ["german_whispers"]);
}

#[test]
fn a_field_that_would_mean_something_else_is_an_unknown_rule() {
    let mut boxless = sized(9, json!({"regionsumline": [{"lines": [RUN]}]}));
    boxless["grid"] = json!(vec![vec![json!({"region": null}); 9]; 9]);
    let documents = [
        sized(8, json!({"entropicline": [{"lines": [RUN]}]})),
        sized(9, json!({"modularline": [{"lines": [&RUN[..2]]}]})),
        sized(9, json!({"zipperline": [{"lines": [["R1C1", "R1C2", "R2C2", "R1C1"]]}]})),
        sized(9, json!({"lockout": [{"lines": [RUN], "value": "2"}]})),
        sized(9, json!({"whispers": [{"lines": [["R1C1", "R0C1"]]}]})),
        sized(9, json!({"rowindexer": 3})),
        boxless,
    ];
    for fields in documents {
        assert_eq!(types(&read(&fields)), ["unknown"], "{fields}");
    }
}

#[test]
fn the_drawings_of_a_field_are_its_look_and_no_further_figures() {
    let diamond = |cell| {
        json!({"cells": [cell], "baseC": "#B0B0FF", "outlineC": "#0000FF", "width": 0.5, "height": 0.5, "angle": 45,
               "isLLConstraint": true})
    };
    let other = ["R5C5", "R5C6"];
    let fields = json!({
        "whispers": [{"lines": [other]}],
        "lockout": [{"lines": [RUN]}],
        "columnindexer": [{"cells": ["R9C1"]}],
        "line": [
            {"lines": [other], "outlineC": "#60C060", "width": 0.3, "isNewConstraint": true},
            {"lines": [RUN], "outlineC": "#AABEEF", "width": 0.2, "isLLConstraint": true},
        ],
        "rectangle": [diamond("R1C1"), diamond("R2C3")],
        "cage": [{"cells": ["R9C1"], "outlineC": "#C77C7C", "fromConstraint": "Column Indexer"}],
    });
    let transcript = fpuzzles::read(&sized(9, fields)).unwrap();
    assert_eq!(transcript.printed.figures.len(), 5);
    let puzzle = rules::as_declared(transcript);
    let colours: Vec<_> = puzzle.constraints.iter().map(|clue| json!(clue)["colour"].take()).collect();
    assert_eq!((colours, puzzle.figures.len()), (vec![json!("#60c060"), json!("#aabeef"), json!("#c77c7c")], 0));
    assert_eq!(json!(puzzle.constraints[1])["outline"], "#0000ff");
    let written = document(&puzzle);
    assert_eq!((written["line"].as_array().unwrap().len(), written.get("gridlift")), (2, None));
    assert_eq!(read(&written).constraints, puzzle.constraints);
}

#[test]
fn a_drawing_that_names_a_field_and_lies_elsewhere_may_be_a_further_rule() {
    let stray = json!([{"lines": [["R4C1", "R4C2"]], "fromConstraint": "German Whispers"}]);
    let puzzle = read(&sized(9, json!({"whispers": [{"lines": [RUN]}], "line": stray})));
    assert_eq!((types(&puzzle), puzzle.unexplained().count()), (vec!["german_whispers"], 1));
}

#[test]
fn dots_and_their_bans_go_both_ways() {
    let [a, b, c] = [["R1C1", "R1C2"], ["R2C1", "R2C2"], ["R3C1", "R3C2"]];
    let cases: [(Value, &[&str]); 8] = [
        (json!({"nonconsecutive": true}), &["consecutive"]),
        (json!({"nonconsecutive": true, "negative": ["ratio"], "ratio": [dot(a, "")]}), &["kropki"]),
        (json!({"difference": [dot(a, ""), dot(b, "3"), dot(c, "1")]}), &["consecutive", "difference", "difference"]),
        (json!({"ratio": [dot(a, "3")]}), &["ratio"]),
        (json!({"nonconsecutive": true, "ratio": [dot(a, "")]}), &["black_dots", "consecutive_ban"]),
        (json!({"negative": ["ratio"], "difference": [dot(a, "")]}), &["white_dots", "ratio_ban"]),
        (json!({"nonconsecutive": true, "difference": [dot(a, "4")]}), &["difference", "consecutive_ban"]),
        (
            json!({"negative": ["ratio"], "ratio": [dot(a, ""), dot(b, "3")]}),
            &["black_dots", "ratio", "ratio_ban", "ratio_ban"],
        ),
    ];
    for (fields, expected) in cases {
        let puzzle = assert_both_ways(fields, expected);
        assert_eq!(document(&Puzzle::from_json(&puzzle.to_json()).unwrap()), document(&puzzle));
    }
}

#[test]
fn a_dot_of_either_colour_lifts_a_ban_and_no_other_mark_does() {
    let rows = ["1234", "3412", "2143", "4321"];
    let mut fields = sized(4, json!({"negative": ["ratio"]}));
    let cells = rows.map(|row| row.chars().map(|digit| json!({"value": digit, "given": true})).collect::<Vec<_>>());
    fields["grid"] = json!(cells);
    fields["grid"][0][0] = json!({});
    let doubles = [["R1C1", "R1C2"], ["R2C3", "R2C4"], ["R3C1", "R3C2"], ["R4C3", "R4C4"]];
    fields["difference"] = doubles.map(|pair| dot(pair, "")).into();
    let upright = [["R1C2", "R2C2"], ["R1C4", "R2C4"], ["R3C1", "R4C1"], ["R3C3", "R4C3"]];
    fields["ratio"] = upright.map(|pair| dot(pair, "")).into();
    let is_solved = |fields: &Value| rules::judge(read(fields), Default::default()).unwrap().solution.is_some();
    assert!(is_solved(&fields));
    fields["ratio"].as_array_mut().unwrap().pop();
    assert!(!is_solved(&fields));
}

#[test]
fn a_ban_is_no_field_where_a_dot_would_lift_it() {
    let ban = json!({"type": "non_consecutive"});
    assert_eq!(document(&small(json!([ban])))["nonconsecutive"], true);
    let numbered = json!({"type": "difference", "cells": ["r1c1", "r1c2"], "label": "2"});
    for ban in [ban, json!({"type": "consecutive", "pairs": [], "exhaustive": true})] {
        let puzzle = small(json!([ban, numbered]));
        let written = document(&puzzle);
        assert_eq!((written.get("nonconsecutive"), read(&written).constraints), (None, puzzle.constraints));
    }
}

#[test]
fn a_rule_that_only_shares_a_name_with_a_field_is_drawn_and_named() {
    let json = json!({
        "version": 1, "givens": vec!["...."; 4],
        "rules": {
            "minimum": {"figure": "cell", "look": {"shape": "minimum"}, "holds": "cells[0] == 1"},
            "twos": {"figure": "cell", "text": "Red cells hold 2.", "look": {"colour": "#ff8080"}, "holds": "cells[0] == 2"},
        },
        "constraints": [{"type": "minimum", "cells": ["r1c1"]}, {"type": "twos", "cells": ["r2c2"], "scan": "private"}],
    });
    let puzzle = Puzzle::from_value(&json).unwrap();
    let written = document(&puzzle);
    assert_eq!((written.get("minimum"), &written["grid"][1][1]["c"]), (None, &json!("#FF8080")));
    assert!(written["ruleset"].as_str().unwrap().contains("Red cells") && !written.to_string().contains("private"));
    assert!(notes(&puzzle).ends_with("put in words: minimum, twos"));
    assert_eq!(read(&written).constraints[0], puzzle.constraints[0]);
}

#[test]
fn a_rule_that_is_only_drawn_never_comes_back_as_another() {
    for puzzle in examples() {
        let mut written = document(&puzzle);
        let is_only_drawn = notes(&puzzle).contains("cannot state");
        written.as_object_mut().unwrap().remove("gridlift");
        let back = read(&written);
        let is_marked = puzzle.clues().any(|clue| !clue.drawn().is_empty());
        let shows = !back.figures.is_empty() || !back.constraints.is_empty();
        assert!(!is_marked || shows, "{:?} is not drawn", puzzle.title);
        let own = types(&puzzle);
        let is_own = |name: &&str| own.contains(name) || *name == "unknown";
        assert!(!is_only_drawn || types(&back).iter().all(is_own), "{:?}: {:?}", puzzle.title, types(&back));
    }
}

#[test]
fn drawings_bear_the_names_that_the_user_script_knows() {
    let written = document(&small(json!([{"type": "x_sum", "side": "top", "index": 1, "value": 1}])));
    assert_eq!([&written["xsum"][0]["cell"], &written["text"][0]["fromConstraint"]], ["R0C1", "X Sum"]);
    for (gap, name) in [(2, "German Whispers"), (1, "Dutch Whispers"), (3, "Whisper Lines")] {
        let puzzle = import(json!({"whispers": [{"lines": [["R1C1", "R1C2"]], "value": gap}]})).unwrap();
        let written = document(&puzzle);
        assert_eq!(written["line"][0]["fromConstraint"], name);
        assert_eq!((read(&written).constraints, written.get("gridlift")), (puzzle.constraints, None));
    }
}

#[test]
fn a_marked_drawing_is_no_figure_where_its_field_has_a_clue() {
    let lines = json!([["R1C1", "R1C2", "R1C3"]]);
    let text = |cell| json!([{"cells": [cell], "value": "3", "fromConstraint": "X Sum"}]);
    let x_sum = json!([{"cell": "R0C1", "value": "3"}]);
    let shown = [
        json!({"renban": [{"lines": lines}], "line": [{"lines": lines, "isNewConstraint": true}]}),
        json!({"whispers": [{"lines": lines}], "line": [{"lines": lines, "isNewConstraint": true}]}),
        json!({"xsum": x_sum, "text": text("R0C1")}),
    ];
    for fields in shown {
        let puzzle = import(fields.clone()).unwrap();
        assert_eq!((puzzle.constraints.len(), puzzle.figures.len()), (1, 0), "{fields}");
    }
    for fields in
        [json!({"xsum": x_sum, "text": text("R0C2")}), json!({"line": [{"lines": lines, "isNewConstraint": true}]})]
    {
        assert_eq!(import(fields).unwrap().figures.len(), 1);
    }
}
