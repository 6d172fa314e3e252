mod boards;
mod figures;
mod links;
mod rule_fields;
mod sudokupad;

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::*;
use crate::puzzle::{Constraint, Symbol};
use crate::rules::Kind;

fn types(puzzle: &Puzzle) -> Vec<&str> {
    puzzle.constraints.iter().map(Constraint::type_name).collect()
}

/// The samples that need more than the fields of f-puzzles.
const RIDERS: [&str; 14] = [
    "crossnumber",
    "determinant",
    "double_dribble",
    "elite_eight",
    "fast_break",
    "greater",
    "on_the_bubble",
    "one_on_one",
    "outside",
    "point_spread",
    "samurai",
    "stars",
    "triple_double",
    "wrap_around",
];

fn samples() -> Vec<Puzzle> {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("samples")).unwrap();
    let files = folder.map(|entry| entry.unwrap().path()).filter(|path| path.extension() == Some("json".as_ref()));
    files.map(|path| Puzzle::from_json(&fs::read_to_string(path).unwrap()).unwrap()).collect()
}

/// The example of each rule file.
fn examples() -> Vec<Puzzle> {
    let rulebook = rules::Rulebook::default();
    let defined = rulebook.kinds().into_iter().filter(|kind| !kind.is_coded());
    defined.map(|kind| rulebook.example(kind).unwrap().unwrap()).collect()
}

fn small(constraints: Value) -> Puzzle {
    Puzzle::from_value(&json!({"version": 1, "givens": ["1...", "..2.", ".3..", "...4"], "constraints": constraints}))
        .unwrap()
}

fn document(puzzle: &Puzzle) -> Value {
    fpuzzles::write(puzzle, None, &mut Vec::new())
}

fn read(document: &Value) -> Puzzle {
    rules::as_declared(fpuzzles::read(document).unwrap())
}

fn parse(text: &str) -> Result<Puzzle, Error> {
    text::open(text.as_bytes())?.iter(&rules::Rulebook::default()).next().unwrap().map(rules::as_declared)
}

/// An empty 4x4 document with these fields on top.
fn import(fields: Value) -> Result<Puzzle, Error> {
    let mut document = json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4]});
    document.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    parse(&document.to_string())
}

fn grid_with(corner: Value) -> Value {
    let mut grid = vec![vec![json!({}); 4]; 4];
    grid[0][0] = corner;
    json!({"grid": grid})
}

/// The constraints, in a form that is the same however they are ordered or split up.
fn rules(puzzle: &Puzzle) -> Vec<String> {
    let parts = |constraint: &Constraint| match constraint {
        Constraint::Odd { cells } | Constraint::Even { cells } => {
            cells.iter().map(|cell| format!("{} {cell}", constraint.type_name())).collect()
        }
        Constraint::Clone { groups } => {
            groups[1..].iter().map(|group| format!("{:?} = {group:?}", groups[0])).collect()
        }
        Constraint::Defined(clue) => vec![json!([constraint, clue.rule.fields]).to_string()],
        _ => vec![json!(constraint).to_string()],
    };
    let mut rules: Vec<_> = puzzle.constraints.iter().flat_map(parts).collect();
    rules.sort();
    rules
}

#[test]
fn every_kind_survives_both_links() {
    let samples = samples();
    assert!(
        Kind::coded()
            .iter()
            .filter(|kind| !kind.titles().is_empty())
            .all(|kind| samples.iter().any(|puzzle| Kind::of(puzzle).contains(kind)))
    );
    let regions = |puzzle: &Puzzle| puzzle.grids.iter().map(|grid| (grid.regions(), grid.uneven)).collect::<Vec<_>>();
    for puzzle in samples.iter().chain(&examples()) {
        for format in [ExportFormat::SudokuPad, ExportFormat::FPuzzles] {
            let back = parse(&export(puzzle, None, format).text).unwrap();
            assert_eq!((&back.givens, &back.title, back.layout), (&puzzle.givens, &puzzle.title, puzzle.layout));
            assert_eq!((back.symbols, &back.figures), (puzzle.symbols, &puzzle.figures));
            assert_eq!((rules(&back), regions(&back)), (rules(puzzle), regions(puzzle)));
        }
    }
}

#[test]
fn only_kinds_without_fields_ride_along_and_are_named_in_the_notes() {
    for puzzle in samples() {
        let needs_rider = Kind::of(&puzzle).iter().any(|kind| RIDERS.contains(&kind.name()));
        assert_eq!(document(&puzzle).get("gridlift").is_some(), needs_rider, "{:?}", Kind::of(&puzzle));
        let notes = export(&puzzle, None, ExportFormat::FPuzzles).notes;
        assert_eq!(notes.iter().any(|note| note.contains("only drawn")), needs_rider, "{notes:?}");
    }
}

#[test]
fn a_document_has_the_fields_that_other_programs_read() {
    let puzzle = small(json!([
        {"type": "diagonal", "direction": "up"},
        {"type": "arrow", "circle": ["r1c2"], "path": ["r2c2", "r3c3"]},
        {"type": "little_killer", "cells": ["r1c3", "r2c4"], "sum": 5},
        {"type": "skyscraper", "side": "bottom", "index": 2, "value": 3},
        {"type": "greater", "cells": ["r2c1", "r1c1"]},
    ]));
    let solution = Digits::from_rows(&["1243", "3421", "4312", "2134"]).unwrap();
    let document = fpuzzles::write(&puzzle, Some(&solution), &mut Vec::new());
    assert_eq!(document["grid"][1], json!([{}, {}, {"value": 2, "given": true}, {}]));
    assert_eq!(document["diagonal+"], true);
    assert_eq!(document["arrow"], json!([{"cells": ["R1C2"], "lines": [["R1C2", "R2C2", "R3C3"]]}]));
    let slant = json!([{"cell": "R0C2", "direction": "DR", "cells": ["R1C3", "R2C4"], "value": "5"}]);
    assert_eq!(document["littlekillersum"], slant);
    assert_eq!(document["skyscraper"], json!([{"cell": "R5C2", "value": "3"}]));
    assert_eq!([&document["text"][0]["value"], &document["text"][1]["angle"]], [&json!("3"), &json!(270)]);
    assert_eq!(document["solution"], json!([1, 2, 4, 3, 3, 4, 2, 1, 4, 3, 1, 2, 2, 1, 3, 4]));
    assert!(document["ruleset"].as_str().unwrap().contains("along an arrow"));
}

#[test]
fn rules_that_would_merge_in_the_fields_come_back_apart() {
    let puzzle = small(json!([
        {"type": "consecutive", "pairs": [["r1c1", "r1c2"]], "exhaustive": true},
        {"type": "kropki", "black": [["r2c2", "r2c3"]]},
    ]));
    assert_eq!(read(&document(&puzzle)).constraints, puzzle.constraints);
}

#[test]
fn the_rider_never_overrides_an_edit() {
    let puzzle = small(json!([{"type": "greater", "cells": ["r1c2", "r1c1"]}]));
    let mut edited = document(&puzzle);
    edited["title"] = json!("Renamed");
    edited["grid"][0][0] = json!({});
    edited["grid"][0][1] = json!({"value": 2, "given": true});
    edited.sort_all_objects();
    let back = read(&edited);
    assert_eq!((&*back.givens.to_rows()[0], back.title.as_deref()), (".2..", Some("Renamed")));
    assert_eq!(back.constraints, puzzle.constraints);

    edited["text"] = json!([]);
    edited["antiking"] = json!(true);
    let back = read(&edited);
    assert!(matches!(back.constraints[..], [Constraint::AntiKing, Constraint::Unknown { .. }]), "{back:?}");
}

#[test]
fn a_link_holds_no_path_and_its_doubts_are_in_the_notes() {
    let mut json = small(json!([{"type": "stars", "count": 1}])).to_value();
    json["source"] = json!({"file": "private/photo.jpg", "doubts": [{"cells": ["r1c1"], "message": "faint"}]});
    json["scan"] = json!("private/scan.pdf");
    let puzzle = Puzzle::from_value(&json).unwrap();
    let mut document = document(&puzzle);
    assert!(!document.to_string().contains("private"));
    assert_eq!(export(&puzzle, None, ExportFormat::SudokuPad).notes[0], "doubt at r1c1: faint");

    document["gridlift"]["puzzle"]["source"] = json["source"].clone();
    assert_eq!(read(&document).source, None);
}

#[test]
fn the_rules_do_not_grow_from_one_export_to_the_next() {
    let mut puzzle = small(json!([{"type": "anti_king"}]));
    puzzle.rules_text = Some("Keine Nachbarn.".into());
    let first = document(&puzzle);
    assert!(first["ruleset"].as_str().unwrap().starts_with("Keine Nachbarn.\n\nEqual digits never touch"));
    assert_eq!(document(&read(&first)), first);
}

#[test]
fn json_holds_the_solution_only_if_one_is_given() {
    let solution = Digits::from_rows(&["1243", "3421", "4312", "2134"]).unwrap();
    let solved = parse(&export(&small(json!([])), Some(&solution), ExportFormat::Json).text).unwrap();
    assert_eq!(solved.to_value()["solution"], json!(solution));
    assert!(!export(&solved, None, ExportFormat::Json).text.contains("solution"));
}

#[test]
fn an_invalid_puzzle_or_a_misfit_solution_is_a_note() {
    let invalid = export(&Puzzle::new(Digits::new(5, 5)), None, ExportFormat::SudokuPad);
    assert!(invalid.text.is_empty() && invalid.notes[0].contains("not valid: grids: is needed"));
    let refusal = try_export(&Puzzle::new(Digits::new(5, 5)), None, ExportFormat::Json).unwrap_err();
    assert!(refusal.to_string().contains("has no usual boxes"));
    let misfit = export(&small(json!([])), Some(&Digits::new(9, 9)), ExportFormat::Text);
    assert!(!misfit.text.contains("Solution") && misfit.notes[0].contains("another board"));
}

#[test]
fn whatever_is_not_known_makes_a_puzzle_unsupported() {
    let pair = json!(["R1C1", "R1C2"]);
    let documents = [
        json!({"sumline": [{"lines": [pair]}]}),
        json!({"difference": [{"cells": pair, "value": "?"}]}),
        json!({"negative": ["quadruple"]}),
        json!({"xv": [{"cells": pair}]}),
        json!({"killercage": [{"cells": pair, "value": "<5"}]}),
        json!({"sandwichsum": [{"cell": "R0C1"}]}),
        json!({"arrow": [{"cells": ["R1C1"], "lines": []}]}),
        json!({"circle": [{"cells": pair}]}),
        json!({"line": [{"lines": [pair], "fromConstraint": "Renban"}]}),
        json!({"cage": [{"cells": [], "value": "foglight: r1c1"}]}),
        json!({"cage": [{"cells": pair, "value": "product: 12"}]}),
        json!({"metadata": {"norowcol": true}}),
        json!({"metadata": {"bgimage": "clues.png"}}),
        json!({"metadata": "antiknight"}),
        grid_with(json!({"c": "#FF0000"})),
        grid_with(json!({"givenPencilMarks": [1, 2]})),
        grid_with(json!({"region": null})),
        grid_with(json!({"region": 3})),
        grid_with(json!({"glow": true})),
    ];
    for fields in documents {
        assert!(!import(fields.clone()).unwrap().is_supported(), "{fields}");
    }
}

#[test]
fn empty_fields_and_captions_are_no_rules() {
    let captions = json!([{"cells": [], "value": "title: Small"}]);
    let mut fields = json!({"minimum": [], "antiking": false, "disabledlogic": ["tuples"], "cage": captions});
    fields["grid"] = grid_with(json!({"value": 3, "givenPencilMarks": null, "c": "#ffffff"}))["grid"].take();
    let puzzle = import(fields).unwrap();
    assert_eq!((puzzle.constraints.len(), puzzle.title.as_deref()), (0, Some("Small")));
    assert_eq!(puzzle.givens, Digits::new(4, 4));
    assert_eq!(puzzle.entries.unwrap().get(Cell::default()), Symbol::Digit(3));
}

#[test]
fn metadata_is_read_from_its_object_and_from_cages() {
    let cage = |value: &str| json!({"cells": ["R1C1"], "value": value, "outlineC": "#000000"});
    let puzzle = import(json!({
        "ruleset": "First.",
        "metadata": {"title": "Small", "rules": ["Second."], "antiknight": true, "norowcol": false, "source": "Ada"},
        "cage": [cage("msgincorrect: Try again"), cage("rules: Third.\nFourth."), cage("antiking: true")],
        "killercage": [cage("author: Ada")],
    }))
    .unwrap();
    assert_eq!((puzzle.title.as_deref(), puzzle.author.as_deref()), (Some("Small"), Some("Ada")));
    assert_eq!(puzzle.rules_text.as_deref(), Some("First.\nSecond.\nThird.\nFourth."));
    assert_eq!((puzzle.constraints, puzzle.figures), (vec![Constraint::AntiKnight, Constraint::AntiKing], vec![]));
}

#[test]
fn fields_that_gridlift_never_writes_are_read() {
    let slant = json!([{"cell": "R5C3", "direction": "UL", "value": 4}]);
    let puzzle = import(json!({"littlekillersum": slant})).unwrap();
    assert_eq!(json!(puzzle.constraints[0]), json!({"type": "little_killer", "cells": ["r4c2", "r3c1"], "sum": 4}));
}

#[test]
fn a_whole_number_may_have_a_point_and_documents_may_stand_in_a_list() {
    let mut fields = grid_with(json!({"value": 1.0, "given": true}));
    (fields["size"], fields["text"]) = (json!(4.0), json!([{"cells": ["R0C1"], "value": 3.0}]));
    let puzzle = parse(&json!([fields]).to_string()).unwrap();
    assert_eq!((&*puzzle.givens.to_rows()[0], &*puzzle.figures[0].label), ("1...", "3"));
    assert!(parse(&format!("// mine\n{fields}")).unwrap_err().to_string().contains("JSON"));
}

#[test]
fn a_malformed_document_names_its_field() {
    let faults = [
        (json!({"size": 4_000_000_000u32}), "grid: must have 4000000000 rows"),
        (json!({"size": 0, "grid": []}), "size: 0 is not between 4 and 16"),
        (json!({"odd": [{"cell": "R5C1"}]}), "odd[0]: \"R5C1\" is not a cell of the grid"),
        (json!({"ratio": [{"cells": ["R1C1"]}]}), "ratio[0]: must name two cells"),
        (json!({"xsum": [{"cell": "R0C0", "value": "3"}]}), "xsum[0]: `cell` must lie beside"),
        (grid_with(json!({"value": "x", "given": true})), "grid, r1c1: the value must be a digit"),
    ];
    for (fields, cause) in faults {
        let error = import(fields).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn links_are_read_in_every_form() {
    let puzzle = samples().into_iter().max_by_key(|puzzle| puzzle.constraints.len()).unwrap();
    let payload = lz::pack(&document(&puzzle).to_string());
    assert!(payload.contains('+') && payload.contains('/'));
    let links = [
        format!("https://www.f-puzzles.com/?load={}", payload.replace('+', " ")),
        format!("f-puzzles.com/?load={payload}&solve=1"),
        format!("https://sudokupad.app/fpuz{}?setting-nogrid=1", payload.replace('/', "%2f")),
        format!("https://beta.sudokupad.app/?puzzleid=fpuzzles{payload}"),
        format!("https://example.org/player/?puzzleid=fpuzzles{payload}"),
        format!("example.org/player/fpuzzles{}", payload.replace('/', "-")),
        format!("https://example.org/#fpuzzles={payload}"),
        format!("https://example.org/2020/https://f-puzzles.com/?load={payload}"),
        format!("Try [this](https://app.crackingthecryptic.com/sudoku/fpuzzles{payload}) today"),
    ];
    for link in links {
        assert_eq!(rules(&parse(&link).unwrap()), rules(&puzzle), "{link}");
    }
}

#[test]
fn a_link_without_a_puzzle_says_why() {
    let whole = export(&small(json!([])), None, ExportFormat::FPuzzles).text;
    let links = [
        ("https://f-puzzles.com/?id=abcd1234", "holds no puzzle"),
        ("https://sudokupad.app/abcd1234", "holds no puzzle"),
        ("https://sudokupad.app/sclN4IgzglgXgpi", "cut short"),
        ("https://notsudokupad.app/abcd1234", "no puzzle in a form that gridlift reads"),
        ("https://notsudokupad.app/fpuzzlesN4IgzglgXgpi", "cut short"),
        (&format!("https://example.org/?puzzle={}", lz::pack(&json!({"clues": vec![0; 999]}).to_string())), "neither"),
        (&whole[..whole.len() / 2], "cut short"),
        (&format!("{whole} {whole}"), "one a line"),
    ];
    for (link, cause) in links {
        let error = parse(link).unwrap_err().to_string();
        assert!(error.contains(cause), "{link}: {error}");
    }
}
