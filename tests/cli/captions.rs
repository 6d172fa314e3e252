//! The words around a grid: on its own page, in an instruction booklet, and the solutions printed with them.

use gridlift::{Options, Reader};
use lopdf::dictionary;
use serde_json::{Value, json};

use crate::Folder;
use crate::booklet::samples::{document, rectangle, saved};
use crate::booklet::{FIRST, grid};

const SOLUTION: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const PLAIN: &str = "Normal sudoku rules apply.";
const DOTS: &str = "Digits with a dot between them are consecutive.";

fn text(font: &str, size: u32, y: u32, words: &str) -> String {
    format!("BT /{font} {size} Tf 45 {y} Td ({words}) Tj ET\n")
}

fn section(y: u32, title: &str, rules: &str) -> String {
    text("Bold", 14, y, title) + &text("Plain", 11, y - 18, rules)
}

fn pdf(pages: &[String]) -> Vec<u8> {
    saved(document(&pages.iter().map(String::as_str).collect::<Vec<_>>(), dictionary! {}))
}

/// The first page as a picture, which has no text but its pixels.
fn picture(pdf: Vec<u8>) -> Vec<u8> {
    let mut png = Vec::new();
    let keep = |page: gridlift::ReadPage<'_>| png = gridlift::to_png(page.image()).unwrap();
    Reader::new().read_with("page.pdf", pdf, &Options::default(), keep).unwrap();
    png
}

fn solve(files: &[(&str, Vec<u8>)], arguments: &str) -> Vec<Value> {
    let folder = Folder::with(&[]);
    for (name, bytes) in files {
        folder.write(name, bytes);
    }
    folder.run(&format!("solve --json {arguments}")).reports()
}

fn fields(report: &Value, name: &str) -> Vec<Value> {
    report["puzzles"].as_array().unwrap().iter().map(|found| found["puzzle"][name].clone()).collect()
}

fn warnings(report: &Value) -> Vec<&str> {
    let warnings = report["warnings"].as_array().into_iter().flatten();
    warnings.map(|warning| warning["message"].as_str().unwrap()).collect()
}

#[test]
fn a_page_gives_title_author_points_and_rules_as_a_pdf_and_as_a_picture() {
    let heading = text("Bold", 14, 420, "3 Morning Walk [25 points]") + &text("Plain", 10, 404, "by Ada Byron");
    let column = text("Plain", 11, 385, "Standard Sudoku rules apply: place")
        + "q 21 Tw "
        + &text("Plain", 11, 371, "the digits so that none")
        + "Q "
        + &text("Plain", 11, 357, "repeats in a row, column or box.");
    let page = heading + &column + &grid(FIRST);
    let page = saved(document(&[&page], dictionary! { "MediaBox" => rectangle([0, 0, 360, 460]) }));
    let rules = "Standard Sudoku rules apply: place the digits so that none repeats in a row, column or box.";
    for report in solve(&[("page.png", picture(page.clone())), ("page.pdf", page)], "page.pdf page.png") {
        let read = ["title", "author", "points", "rules_text"].map(|name| fields(&report, name).remove(0));
        assert_eq!(read, [json!("3 Morning Walk"), json!("Ada Byron"), json!(25), json!(rules)], "{}", report["file"]);
    }
}

#[test]
fn the_rule_above_or_below_a_close_up_is_read() {
    let rule = "Adjacent cells cannot contain consecutive digits.";
    for y in [328, 22] {
        let close_up = picture(pdf(&[text("Plain", 12, y, rule) + &grid(FIRST)]));
        let report = solve(&[("close.png", close_up)], "close.png").remove(0);
        assert_eq!(fields(&report, "rules_text"), [rule]);
        assert_ne!(report["puzzles"][0]["status"], "solved");
    }
}

#[test]
fn a_misprinted_solution_on_a_later_page_is_a_warning() {
    let other: String = FIRST.chars().rev().collect();
    let misprint = SOLUTION.replacen("534", "531", 1);
    let warned = |pages: &[&str]| {
        let pages: Vec<_> = pages.iter().map(|givens| grid(givens)).collect();
        warnings(&solve(&[("book.pdf", pdf(&pages))], "book.pdf")[0]).join("; ")
    };
    let message = "grid 1 differs from the solution of grid 1 on page 1 in r1c3";
    assert!(warned(&[FIRST, &misprint]).contains(message));
    assert!(warned(&[FIRST, &other, &misprint]).contains(message));
    assert_eq!([warned(&[FIRST, &other, SOLUTION]), warned(&[&other, SOLUTION])], ["", ""]);
}

#[test]
fn instructions_supply_rules_by_title() {
    let booklet = pdf(&[section(300, "1-2 Classic Sudoku", PLAIN) + &section(200, "3 Kropki Sudoku", DOTS)]);
    let own = "Place the digits 1 to 9 in each row, column and box.";
    let titled = |title: &str| text("Bold", 14, 330, title) + &grid(FIRST);
    let pages =
        [titled("1. CLASSIC - 10 points"), titled("4. Kropki Lines"), section(342, "2. Classic", own) + &grid(FIRST)];
    let files = [("ib.png", picture(booklet.clone())), ("ib.pdf", booklet), ("round.pdf", pdf(&pages))];
    for name in ["ib.pdf", "ib.png"] {
        let report = solve(&files, &format!("--instructions {name} round.pdf")).remove(0);
        assert_eq!(fields(&report, "rules_text"), [json!(PLAIN), Value::Null, json!(own)]);
        assert_eq!(warnings(&report), [format!("{name} has no rules for puzzle 1, \"4. Kropki Lines\"")]);
    }
}

#[test]
fn a_remark_does_not_stand_in_for_the_instructions() {
    let remark = "See the instruction booklet for the rules of this puzzle.";
    let page = section(342, "3 Kropki", remark) + &grid(FIRST);
    let files = [("ib.pdf", pdf(&[section(200, "Kropki", DOTS)])), ("round.pdf", pdf(&[page]))];
    let report = solve(&files, "--instructions ib.pdf round.pdf").remove(0);
    assert_eq!(fields(&report, "rules_text"), [format!("{remark}\n{DOTS}")]);
}

#[test]
fn instructions_keep_the_example_that_is_printed_with_its_solution() {
    let pages =
        [section(342, "Classic", PLAIN) + &grid(FIRST), grid(SOLUTION), section(342, "Kropki", DOTS) + &grid(FIRST)];
    let instructions = Reader::new().read_instructions("ib.pdf", pdf(&pages), &Options::default()).unwrap();
    assert_eq!(instructions.titles().collect::<Vec<_>>(), ["Classic", "Kropki"]);
    assert!(format!("{instructions:?}").contains("examples: 1"), "{instructions:?}");
}

#[test]
fn unreadable_instructions_are_an_error_that_names_the_file() {
    let folder = Folder::with(&[("notes.txt", "Killer"), ("small.json", crate::UNIQUE)]);
    folder.write("bare.pdf", pdf(&[grid(FIRST)]));
    for name in ["missing.pdf", "notes.txt", "bare.pdf"] {
        let run = folder.run(&format!("solve small.json --instructions {name}"));
        assert_eq!((run.status, &*run.stdout), (2, ""));
        assert!(run.stderr.contains(&format!("--instructions: {name}: ")), "{}", run.stderr);
    }
}

#[test]
fn threads_change_nothing_in_a_report() {
    let transposed: String = (0..81).map(|cell| char::from(FIRST.as_bytes()[cell % 9 * 9 + cell / 9])).collect();
    let pages = [
        section(370, "Dots Sudoku", DOTS) + &grid(FIRST),
        String::new(),
        grid(&SOLUTION.replacen("534", "543", 1)),
        section(370, "Classic Sudoku", PLAIN),
        grid(&transposed),
    ];
    let booklet = pdf(&pages.iter().cycle().take(15).cloned().collect::<Vec<_>>());
    let lines = [FIRST, "{", SOLUTION, &transposed].map(|givens| match givens.len() {
        81 => json!({"version": 1, "givens": Vec::from_iter((0..9).map(|row| &givens[9 * row..][..9]))}).to_string(),
        _ => givens.into(),
    });
    for (file, puzzles) in [(booklet, 9), ((lines.join("\n") + "\n").repeat(200).into_bytes(), 600)] {
        let [alone, together] = [1, 4].map(|threads| {
            let (mut options, mut shown) = (Options::default(), Vec::new());
            options.threads = threads.try_into().unwrap();
            let report = Reader::new().read_with("file", &file, &options, |page| shown.push(page.number)).unwrap();
            assert!(shown.is_sorted() && report.puzzles.len() == puzzles && !report.warnings.is_empty());
            json!(report)
        });
        assert_eq!(alone, together);
    }
}
