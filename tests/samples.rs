//! Takes the pictures in `samples/` through the library, from pixels to the solution.

#![cfg(feature = "pictures")]

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use gridlift::puzzle::{Digits, Figure, Puzzle};
use gridlift::{DoubtCode, Options, Outline, Reader, Rendering, Report, RgbImage, Status};
use image::imageops;
use serde_json::{Value, json};

static READER: LazyLock<Reader> = LazyLock::new(Reader::new);

/// A test for each of `samples/NAME.png`.
macro_rules! samples {
    ($($name:ident),* $(,)?) => {$(
        #[test]
        fn $name() {
            let name = stringify!($name);
            assert_holds(&read(&format!("{name}.png")), &[name]);
        }
    )*};
}

samples![
    anti_king,
    anti_knight,
    arrow,
    clone,
    consecutive,
    crossnumber,
    determinant,
    diagonal,
    double_dribble,
    elite_eight,
    even,
    even_diagonal,
    extra_region,
    fast_break,
    fortress,
    greater,
    irregular,
    killer,
    kropki,
    little_killer,
    mixed,
    odd,
    odd_diagonal,
    odd_even,
    on_the_bubble,
    one_on_one,
    outside,
    palindrome,
    point_spread,
    quadruple,
    renban,
    samurai,
    sandwich,
    skyscraper,
    stars,
    thermo,
    triple_double,
    wrap_around,
    x_sum,
    xv,
];

#[test]
fn classic() {
    assert_holds(&read("classic.jpg"), &["classic"]);
}

#[test]
fn two_grids_come_in_reading_order() {
    assert_holds(&read("two_grids.png"), &["two_grids-1", "two_grids-2"]);
}

#[test]
fn a_page_shows_only_the_puzzles_that_are_placed_on_it_even_where_no_board_is_found() {
    let shown = |picture: &[u8], puzzle: &Puzzle| {
        let (options, mut shown) = (Options::default(), Vec::new());
        let report = READER.solve(puzzle.clone(), &options).unwrap();
        let each_page = |page: gridlift::ReadPage| shown.extend(page.puzzles().map(|own| own.puzzle.givens.clone()));
        READER.place(picture, &[report], &options, each_page).map(|()| shown)
    };
    let (bytes, second) = (fs::read(path("two_grids.png")).unwrap(), read("two_grids.png").puzzles.remove(1));
    assert_eq!(shown(&bytes, &second.puzzle).unwrap(), std::slice::from_ref(&second.puzzle.givens));

    // The finder knows no cells that are four times as wide as high.
    let page = image::load_from_memory(&bytes).unwrap().into_rgb8();
    let stretched = imageops::resize(&page, page.width() * 2, page.height() / 2, imageops::FilterType::Triangle);
    let (bytes, mut options) = (gridlift::to_png(&stretched).unwrap(), Options::default());
    let corners = second.corners.unwrap().map(|[x, y]| [x * 2.0, y / 2.0]);
    options.outline = Some(Outline { corners, rows: 6, cols: 6 });
    let mut outlined = READER.read("stretched", &bytes, &options).unwrap().puzzles.remove(0).puzzle;
    assert_eq!(shown(&bytes, &outlined).unwrap(), std::slice::from_ref(&second.puzzle.givens));
    outlined.source = None;
    assert!(matches!(shown(&bytes, &outlined), Err(gridlift::Error::GridNotFound)));
}

#[test]
fn one_reader_runs_its_models_on_many_threads() {
    // A reader of its own, so that the threads race to load the models too.
    let (reader, bytes) = (Reader::new(), fs::read(path("killer.png")).unwrap());
    let read = || reader.read("killer.png", &bytes, &Options::default()).unwrap();
    let reports = std::thread::scope(|scope| [(); 3].map(|()| scope.spawn(read)).map(|thread| thread.join().unwrap()));
    reports.iter().for_each(|report| assert_holds(report, &["killer"]));
}

#[test]
fn classic_turned() {
    for turn in [imageops::rotate90, imageops::rotate180, imageops::rotate270] {
        assert_holds_the_classic(turn(&classic_photo()));
    }
}

#[test]
fn classic_mirrored() {
    assert_holds_the_classic(imageops::flip_horizontal(&classic_photo()));
}

#[test]
fn classic_inverted() {
    let mut photo = classic_photo();
    imageops::invert(&mut photo);
    assert_holds_the_classic(photo);
}

#[test]
fn a_thumb_on_the_grid_is_a_doubt() {
    let mut page = image::open(path("diagonal.png")).unwrap().into_rgb8();
    let [top_left, _, _, bottom_left] = read("diagonal.png").puzzles[0].corners.unwrap();
    let cell = (bottom_left[1] - top_left[1]) / 9.0;
    let tip = [top_left[0] + 0.6 * cell, top_left[1] + 4.5 * cell];
    for (x, y, pixel) in page.enumerate_pixels_mut() {
        let from_axis = (x as f32 - tip[0]).max(0.0).hypot(y as f32 - tip[1]) / cell;
        if from_axis < 0.8 {
            pixel.0 = [225.0, 175.0, 150.0].map(|skin| (skin * (1.0 - 0.3 * from_axis.powi(2))) as u8);
        }
    }
    let report = READER.read_image("page", page, &Options::default(), |_| {}).unwrap();
    let covered = report.puzzles[0].doubts.iter().find(|doubt| doubt.message.contains("covered")).unwrap();
    assert!(json!(covered.cells).as_array().unwrap().contains(&json!("r5c1")));
    assert_ne!(report.puzzles[0].status, Status::Solved);
}

/// The sample's givens and these figures, as a screenshot.
fn rendered_classic(figures: Value) -> (Puzzle, RgbImage) {
    let puzzle = json!({"version": 1, "givens": expected("classic")["givens"], "figures": figures});
    let puzzle = Puzzle::from_value(&puzzle).unwrap();
    let picture = Rendering::without_captions(&puzzle, None).unwrap().to_image().unwrap();
    (puzzle, picture)
}

#[test]
fn half_of_a_spare_given_does_not_pass_for_a_players_digit() {
    let (shown, clean) = rendered_classic(json!([]));
    let read = |picture| READER.read_image("app", picture, &Options::default(), |_| {}).unwrap().puzzles.remove(0);
    let [[left, top], [right, _], ..] = read(clean.clone()).corners.unwrap();
    let cell = (right - left) / 9.0;
    for (row, col) in [(1.0, 2.0), (1.0, 3.0), (1.0, 7.0), (2.0, 2.0), (2.0, 8.0)] {
        let mut picture = clean.clone();
        let paper = RgbImage::from_pixel((0.4 * cell) as u32, (0.8 * cell) as u32, [255; 3].into());
        imageops::replace(&mut picture, &paper, (left + (col + 0.5) * cell) as i64, (top + (row + 0.1) * cell) as i64);
        let found = read(picture);
        assert!(found.status != Status::Solved || found.puzzle.givens == shown.givens, "{row} {col}");
    }
}

#[test]
fn a_lone_small_letter_does_not_pass_for_a_pencil_mark() {
    for cell in ["r4c8", "r5c5"] {
        let (_, picture) = rendered_classic(json!([{"figure": "cell", "shape": "sum", "cells": [cell], "label": "K"}]));
        let report = READER.read_image("app", picture, &Options::default(), |_| {}).unwrap();
        assert_ne!(report.puzzles[0].status, Status::Solved, "{cell}");
    }
}

#[test]
fn a_half_solved_killer_is_told_from_its_writing() {
    let (found, expected) = (&read("half_solved.jpg").puzzles[0], expected("half_solved"));
    assert_eq!(facts(&found.puzzle), facts(&Puzzle::from_value(&expected).unwrap()));
    assert_eq!(json!(found.solution), expected["solution"]);
}

/// The classic as an app would show it, with its first open cells filled in, and then redrawn by `restyle`.
fn screenshot(filled: usize, restyle: impl Fn([u8; 3]) -> [u8; 3]) -> (Puzzle, Report) {
    let mut puzzle = Puzzle::from_value(&json!({"version": 1, "givens": expected("classic")["givens"]})).unwrap();
    let solution = READER.solve(puzzle.clone(), &Options::default()).unwrap().solution.unwrap();
    let mut entries = Digits::new(9, 9);
    let open = solution.iter().filter(|&(cell, _)| !puzzle.givens.get(cell).is_filled());
    open.take(filled).for_each(|(cell, digit)| entries.set(cell, digit));
    puzzle.entries = Some(entries);
    let mut picture = Rendering::without_captions(&puzzle, None).unwrap().to_image().unwrap();
    picture.pixels_mut().for_each(|pixel| pixel.0 = restyle(pixel.0));
    (puzzle, READER.read_image("app", picture, &Options::default(), |_| {}).unwrap())
}

#[test]
fn an_apps_entries_are_told_by_their_colour_or_their_paler_ink() {
    let looks: [fn([u8; 3]) -> [u8; 3]; 2] = [|colour| colour, |[_, green, _]| [green; 3]];
    for restyle in looks {
        let (shown, report) = screenshot(14, restyle);
        let found = &report.puzzles[0];
        assert_eq!((&found.puzzle.givens, &found.puzzle.entries), (&shown.givens, &shown.entries));
        assert_eq!(found.status, Status::Solved, "{:?}", found.doubts);
    }
}

#[test]
fn entries_that_look_like_the_givens_are_a_doubt() {
    let (_, report) = screenshot(14, |[red, ..]| [red.max(20); 3]);
    assert!(report.puzzles[0].doubts.iter().any(|doubt| doubt.code == DoubtCode::UnclearEntries));
}

#[test]
fn legible_pencil_marks_are_kept_as_they_are_printed() {
    let marks = [("r1c1", "3 5"), ("r1c2", "1 6"), ("r1c7", "6 8"), ("r2c1", "2 6"), ("r4c8", "7 9"), ("r5c5", "4 6")];
    let figure = |(cell, label)| json!({"figure": "cell", "shape": "candidates", "cells": [cell], "label": label, "decoration": true});
    let (shown, picture) = rendered_classic(json!(marks.map(figure)));
    let found = &READER.read_image("app", picture, &Options::default(), |_| {}).unwrap().puzzles[0].puzzle;
    assert_eq!((&found.givens, &found.entries), (&shown.givens, &None));
    let is_shown = |marks: &Figure| shown.figures.contains(marks);
    assert!(!found.figures.is_empty() && found.figures.iter().all(is_shown), "{:?}", found.figures);
}

#[test]
fn every_expected_puzzle_has_its_recorded_solution() {
    let paths = fs::read_dir(path("")).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = paths.filter(|path| path.extension().is_some_and(|extension| extension == "json")).collect();
    assert!(!files.is_empty());
    for file in files {
        let expected = expected(file.file_stem().unwrap().to_str().unwrap());
        let report = READER.solve(Puzzle::from_value(&expected).unwrap(), &Options::default()).unwrap();
        assert_eq!(json!(report.solution), expected["solution"], "{}", file.display());
    }
}

fn path(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("samples").join(file)
}

fn expected(name: &str) -> Value {
    serde_json::from_slice(&fs::read(path(&format!("{name}.json"))).unwrap()).unwrap()
}

fn read(file: &str) -> Report {
    READER.read(file, &fs::read(path(file)).unwrap(), &Options::default()).unwrap()
}

fn classic_photo() -> RgbImage {
    image::open(path("classic.jpg")).unwrap().into_rgb8()
}

#[track_caller]
fn assert_holds_the_classic(photo: RgbImage) {
    assert_holds(&READER.read_image("photo", photo, &Options::default(), |_| {}).unwrap(), &["classic"]);
}

#[track_caller]
fn assert_holds(report: &Report, names: &[&str]) {
    assert_eq!(report.puzzles.len(), names.len(), "puzzles found; warnings: {:?}", report.warnings);
    for (found, name) in report.puzzles.iter().zip(names) {
        let expected = aligned(expected(name), &found.puzzle);
        let (read, printed) = (facts(&found.puzzle), facts(&Puzzle::from_value(&expected).unwrap()));
        let missed: Vec<_> = printed.iter().filter(|fact| !read.contains(fact)).collect();
        let invented: Vec<_> = read.iter().filter(|fact| !printed.contains(fact)).collect();
        assert!(read == printed, "{name}: missed {missed:#?}, invented {invented:#?}");
        assert_eq!(json!(found.solution), expected["solution"], "{name}");
        assert_eq!(found.status, Status::Solved, "{name}: {:?}", found.doubts);
    }
    assert_eq!(report.warnings, []);
}

/// Any cyclic shift of a torus is the same puzzle, so this takes the one whose givens are those that were read.
fn aligned(puzzle: Value, read: &Puzzle) -> Value {
    let size = read.givens.rows();
    let shifted = |shift: usize| {
        let mut puzzle = puzzle.clone();
        for field in ["/givens", "/solution", "/grids/0/regions"] {
            let rows = puzzle.pointer_mut(field).unwrap().as_array_mut().unwrap();
            rows.rotate_left(shift / size);
            for row in rows {
                let (start, end) = row.as_str().unwrap().split_at(shift % size);
                *row = format!("{end}{start}").into();
            }
        }
        puzzle
    };
    let shifts = (0..size * size).filter(|_| puzzle["layout"] == "torus");
    shifts.map(shifted).find(|shifted| shifted["givens"] == json!(read.givens)).unwrap_or_else(|| puzzle.clone())
}

/// The board and its rules as sorted lines, equal for two spellings of one puzzle.
fn facts(puzzle: &Puzzle) -> Vec<String> {
    let json = puzzle.to_value();
    let listed = |field: &str| json[field].as_array().cloned().unwrap_or_default().into_iter();
    let mut facts: Vec<_> = ["givens", "entries", "layout"].map(|field| format!("{field} {}", json[field])).into();
    facts.extend(listed("grids").map(|grid| format!("grid at {} {:?}", grid["at"], regions(&grid["regions"]))));
    facts.extend(listed("constraints").map(|constraint| in_one_order(constraint).to_string()));
    facts.sort();
    facts
}

/// Names each region by the place of its first cell, since the letters are arbitrary.
fn regions(rows: &Value) -> Vec<usize> {
    let letters: String = rows.as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect();
    letters.chars().map(|letter| letters.find(letter).unwrap()).collect()
}

/// Sorts the lists whose order means nothing, and spells out the default depth.
fn in_one_order(mut constraint: Value) -> Value {
    fn sort(value: &mut Value) {
        if let Value::Array(items) = value {
            items.iter_mut().for_each(sort);
            items.sort_by_key(Value::to_string);
        }
    }
    if constraint["type"] == "outside" && constraint["depth"].is_null() {
        constraint["depth"] = 3.into();
    }
    match constraint["type"].as_str().unwrap() {
        "arrow" | "equation" | "greater" | "thermo" => {}
        "palindrome" => {
            let cells = constraint["cells"].as_array_mut().unwrap();
            if cells[0].as_str() > cells[cells.len() - 1].as_str() {
                cells.reverse();
            }
        }
        _ => constraint.as_object_mut().unwrap().values_mut().for_each(sort),
    }
    constraint
}
