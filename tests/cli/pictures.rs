use std::fs;
use std::path::Path;

use gridlift::RgbImage;
use gridlift::puzzle::{Figure, Sort};
use image::Rgb;
use serde_json::{Value, json};

use crate::Folder;

/// A change in one channel that JPEG's losses cannot explain.
const VISIBLE: u8 = 60;

fn sample(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("samples").join(name)).unwrap()
}

fn folder_with(name: &str) -> Folder {
    let folder = Folder::with(&[]);
    folder.write(name, sample(name));
    folder
}

fn parse(bytes: &[u8]) -> Value {
    serde_json::from_slice(bytes).unwrap()
}

fn decode(bytes: &[u8]) -> RgbImage {
    image::load_from_memory(bytes).unwrap().into_rgb8()
}

/// The rows of a 9x9 board that lies square in the picture: `+` where the overlay drew in a cell, else `-`.
fn drawn_cells(picture: &RgbImage, overlay: &RgbImage, corners: &Value) -> Vec<String> {
    let corners: [[f32; 2]; 4] = serde_json::from_value(corners.clone()).unwrap();
    let middle = |axis: usize, index: u8| {
        let at = |share| corners[0][axis] + (corners[2][axis] - corners[0][axis]) * (f32::from(index) + share) / 9.0;
        at(0.2) as u32..at(0.8) as u32
    };
    let changed = |x, y| (0..3).any(|channel| picture[(x, y)][channel].abs_diff(overlay[(x, y)][channel]) > VISIBLE);
    let mark = |row, col| if middle(0, col).any(|x| middle(1, row).any(|y| changed(x, y))) { '+' } else { '-' };
    (0..9).map(|row| (0..9).map(|col| mark(row, col)).collect()).collect()
}

/// What [`drawn_cells`] gives when exactly the empty cells are drawn in.
fn empty_cells(puzzle: &Value) -> Vec<String> {
    let rows = puzzle["givens"].as_array().unwrap().iter().map(|row| row.as_str().unwrap());
    rows.map(|row| row.chars().map(|mark| if mark == '.' { '+' } else { '-' }).collect()).collect()
}

#[test]
fn a_photo_gives_an_overlay_and_its_puzzle() {
    let folder = folder_with("classic.jpg");
    let run = folder.run("solve classic.jpg");
    assert_eq!((run.status, &*run.stderr), (0, ""), "{}", run.stdout);
    assert!(run.stdout.starts_with("classic.jpg \"Standard Sudoku\": solved (classic)"), "{}", run.stdout);
    assert_eq!(folder.list(), ["classic.jpg", "classic.json", "classic.solved.jpg"]);

    let exported = parse(&folder.read("classic.json"));
    assert_eq!(exported["givens"], parse(&sample("classic.json"))["givens"]);
    assert_eq!(exported["source"]["file"], "classic.jpg");
    assert_eq!(folder.read("classic.jpg"), sample("classic.jpg"));
    assert_eq!(decode(&folder.read("classic.solved.jpg")).dimensions(), decode(&sample("classic.jpg")).dimensions());
}

#[test]
fn the_overlay_fills_the_empty_cells_and_leaves_the_givens() {
    let folder = folder_with("two_grids.png");
    let run = folder.run("solve two_grids.png --json --out out");
    assert_eq!(run.status, 0, "{}", run.stdout);
    let (picture, overlay) = (decode(&sample("two_grids.png")), decode(&folder.read("out/two_grids.solved.jpg")));
    let drawn = drawn_cells(&picture, &overlay, &run.reports()[0]["puzzles"][0]["corners"]);
    assert_eq!(drawn, empty_cells(&parse(&sample("two_grids-1.json"))));
}

#[test]
fn debug_writes_a_picture_for_each_stage() {
    let folder = folder_with("classic.jpg");
    folder.run("solve classic.jpg --json --debug stages");
    assert_eq!(folder.list(), ["classic.jpg", "stages"]);
    let stages: Vec<_> = fs::read_dir(folder.path("stages")).unwrap().map(|entry| entry.unwrap().path()).collect();
    for name in ["lattice", "marks"] {
        let stage = stages.iter().find(|path| path.file_name().unwrap().to_str().unwrap().contains(name));
        let picture = image::open(stage.unwrap_or_else(|| panic!("no {name} in {stages:?}"))).unwrap();
        assert!(picture.width() > 200);
    }
}

#[test]
fn timings_name_each_stage() {
    let run = folder_with("killer.png").run("solve killer.png --json --timings");
    for stage in ["input", "lattice", "marks", "text", "rules"] {
        assert!(run.stderr.contains(&format!(" {stage} ")), "{stage}: {}", run.stderr);
    }
}

#[test]
fn corrected_json_redraws_the_overlay() {
    let folder = folder_with("two_grids.png");
    folder.run("solve two_grids.png");
    let mut corrected = parse(&folder.read("two_grids.p01-1.json"));
    corrected["givens"][0] = parse(&sample("two_grids-1.json"))["solution"][0].clone();
    folder.write("two_grids.p01-1.json", corrected.to_string());

    let run = folder.run("solve two_grids.p01-1.json");
    assert_eq!((run.status, &*run.stderr), (0, ""), "{}", run.stdout);
    let (picture, overlay) = (decode(&sample("two_grids.png")), decode(&folder.read("two_grids.solved.jpg")));
    assert_eq!(drawn_cells(&picture, &overlay, &corrected["source"]["corners"]), empty_cells(&corrected));
    assert_eq!(parse(&folder.read("two_grids.p01-1.json")), corrected);
}

#[test]
fn a_picture_with_no_grid_gives_no_puzzle_and_no_files() {
    let folder = Folder::with(&[]);
    let sky = RgbImage::from_fn(320, 240, |x, y| Rgb([(x / 2) as u8, y as u8, 230]));
    folder.write("sky.png", gridlift::to_png(&sky).unwrap());
    let run = folder.run("solve sky.png --json --out .");
    let report = &run.reports()[0];
    assert_eq!((run.status, &report["puzzles"], report.get("error")), (1, &json!([]), None));
    assert_eq!(folder.list(), ["sky.png"]);
}

/// A page under rules that gridlift lacks, with two colours of line, cages and numbers in the margin.
fn page_of_unknown_rules() -> (Folder, Value) {
    let column = |col: usize| Vec::from_iter((1..=9).map(|row| format!("r{row}c{col}")));
    let mut figures = vec![
        json!({"figure": "cage", "cells": ["r1c1", "r1c2"], "label": "24"}),
        json!({"figure": "cage", "cells": ["r8c8", "r8c9", "r9c9"], "label": "36"}),
        json!({"figure": "line", "cells": ["r3c2", "r3c3", "r4c4", "r4c5"], "colour": "#67e067", "width": 0.2}),
        json!({"figure": "line", "cells": ["r6c6", "r7c6", "r8c5"], "colour": "#e080f0", "width": 0.2}),
    ];
    figures.extend(
        [(2, "7"), (4, "3"), (6, "8"), (8, "2")]
            .map(|(col, label)| json!({"figure": "margin", "cells": column(col), "label": label})),
    );
    let mut puzzle = parse(&sample("diagonal.json"));
    (puzzle["title"], puzzle["constraints"], puzzle["figures"]) = (Value::Null, json!([]), json!(figures));
    let folder = Folder::with(&[("set.json", &puzzle.to_string())]);
    assert_eq!(folder.run("render set.json -o page.png").status, 0);
    (folder, puzzle)
}

/// Each figure's place and label, and the name of its colour if it is a line.
fn described(puzzle: &Value) -> Vec<String> {
    let describe = |json: &Value| {
        let mut figure: Figure = serde_json::from_value(json.clone()).unwrap();
        figure.cells.sort();
        let colour = figure.colour.filter(|_| figure.sort == Sort::Line).map(|colour| colour.name());
        format!("{:?} {:?} {} {colour:?}", figure.sort, figure.cells, figure.label)
    };
    let mut figures: Vec<_> = puzzle["figures"].as_array().unwrap().iter().map(describe).collect();
    figures.sort();
    figures
}

#[test]
fn a_page_under_any_rule_goes_into_a_link_with_all_its_marks() {
    let (folder, printed) = page_of_unknown_rules();
    let run = folder.run("solve page.png --transcribe --json");
    assert_eq!((run.status, run.each("/puzzles/0/status")), (0, vec!["transcribed".into()]));
    assert_eq!(described(&run.reports()[0]["puzzles"][0]["puzzle"]), described(&printed));

    let link = folder.run("export page.png --transcribe").stdout;
    let linked = &folder.run_with_input("solve --json -", &link).reports()[0]["puzzles"][0];
    assert_eq!((&linked["status"], &linked["puzzle"]["givens"]), (&json!("unsupported"), &printed["givens"]));
    assert_eq!(described(&linked["puzzle"]), described(&printed));
}
