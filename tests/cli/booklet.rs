#[path = "../../src/input/pdf/samples.rs"]
pub mod samples;

use lopdf::{Document, dictionary};

use self::samples::{document, locked, saved};
use crate::Folder;

pub const FIRST: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

/// A page's content that draws a classic sudoku.
pub fn grid(givens: &str) -> String {
    let mut content = String::new();
    for line in 0..=9 {
        let (at, width) = (45 + 30 * line, if line % 3 == 0 { 2.0 } else { 0.5 });
        content += &format!("{width} w 2 J 45 {at} m 315 {at} l {at} 45 m {at} 315 l S\n");
    }
    for (index, digit) in givens.chars().enumerate().filter(|&(_, digit)| digit != '.') {
        let (x, y) = (54 + 30 * (index % 9), 293 - 30 * (index / 9));
        content += &format!("BT /Plain 20 Tf {x} {y} Td ({digit}) Tj ET\n");
    }
    content
}

/// A blank cover, a puzzle, and the same one upside down.
fn round() -> Document {
    document(&["", &grid(FIRST), &grid(&FIRST.chars().rev().collect::<String>())], dictionary! {})
}

fn folder_with(document: Document) -> Folder {
    let folder = Folder::with(&[]);
    folder.write("round.pdf", saved(document));
    folder
}

fn stamped_pages(folder: &Folder, name: &str) -> Vec<u32> {
    let document = Document::load_mem(&folder.read(name)).unwrap();
    let pages = document.get_pages().into_iter();
    pages.filter(|&(_, id)| document.get_page_contents(id).len() > 1).map(|(number, _)| number).collect()
}

#[test]
fn a_booklet_gives_a_table_a_solved_pdf_and_a_file_for_each_puzzle() {
    let folder = folder_with(round());
    let run = folder.run("solve round.pdf --answer r1");
    let table = "\
round.pdf:
  no.  page  kind     status  answer key
  1    2     classic  solved  534678912
  2    3     classic  solved  971682543
";
    assert!(run.stdout.starts_with(table), "{}", run.stdout);
    assert_eq!((run.status, &*run.stderr), (0, ""));
    assert_eq!(folder.list(), ["round.p02-1.json", "round.p03-1.json", "round.pdf", "round.solved.pdf"]);
    assert_eq!(stamped_pages(&folder, "round.solved.pdf"), [2, 3]);
}

#[test]
fn a_chosen_puzzle_keeps_its_name() {
    for choice in ["--pages 1,3-", "--puzzle 2", "--pages 3 --puzzle 1"] {
        let folder = folder_with(round());
        let run = folder.run(&format!("solve round.pdf {choice}"));
        assert!(run.stdout.starts_with("round.pdf, page 3, puzzle 1: solved"), "{}", run.stdout);
        assert_eq!(folder.list(), ["round.p03-1.json", "round.pdf", "round.solved.pdf"]);
        assert_eq!(stamped_pages(&folder, "round.solved.pdf"), [3]);
    }
}

#[test]
fn a_choice_past_the_end_says_so() {
    let folder = folder_with(document(&["", ""], dictionary! {}));
    let field = |choice, pointer| folder.run(&format!("solve round.pdf --json {choice}")).each(pointer);
    assert_eq!(field("--pages 4-", "/error"), ["there is no page 4"]);
    assert_eq!(field("--pages 2-9", "/warnings/0/message"), ["there is no page 3"]);
    assert_eq!(field("--puzzle 1", "/error"), ["there is no puzzle 1: 0 found"]);
}

#[test]
fn a_locked_booklet_asks_for_its_password() {
    let folder = folder_with(locked(round(), "sesame"));
    let run = folder.run("solve round.pdf");
    assert!(
        run.stderr.contains("round.pdf: this PDF is locked") && run.stderr.contains("--password"),
        "{}",
        run.stderr
    );
    assert_eq!([run.status, folder.run("solve round.pdf --password sesame --puzzle 1").status], [2, 0]);
}

#[test]
fn a_correction_redraws_the_pdf_and_keeps_its_other_pages() {
    let folder = folder_with(round());
    folder.run("solve round.pdf");
    let before = folder.read("round.solved.pdf");
    let export = String::from_utf8(folder.read("round.p02-1.json")).unwrap();
    folder.write("round.p02-1.json", export.replace("53..7....", "534.7...."));
    let run = folder.run("solve round.p02-1.json round.p03-1.json");
    assert_eq!((run.status, &*run.stderr, run.stdout.matches("wrote round.solved.pdf").count()), (0, "", 1));
    assert_ne!(folder.read("round.solved.pdf"), before);
    assert_eq!(stamped_pages(&folder, "round.solved.pdf"), [2, 3]);
}

#[test]
fn a_hint_is_drawn_and_a_check_without_mistakes_is_not() {
    let folder = folder_with(round());
    for (option, name) in [("--hint", "round.hinted.pdf"), ("--check", "round.checked.pdf")] {
        let run = folder.run(&format!("solve round.pdf --pages 2 --answer r1 --json --out . {option}"));
        let written = String::from_utf8(folder.read("round.p02-1.json")).unwrap() + &run.stdout;
        assert!(run.status == 0 && !written.contains("534678912"), "{written}");
        let document = Document::load_mem(&folder.read(name)).unwrap();
        let mut streams = document.objects.values().filter_map(|object| object.as_stream().ok());
        let overlay = streams.find(|stream| stream.dict.has(b"BBox")).unwrap().get_plain_content().unwrap();
        // A tint for each cell that it rests on, a frame in two parts, and one digit.
        let hint = run.reports()[0]["puzzles"][0]["hint"]["cells"].as_array().map(|cells| cells.len() + 3);
        assert_eq!(hint.is_some(), option == "--hint");
        assert_eq!(String::from_utf8(overlay).unwrap().matches("\nf\n").count(), hint.unwrap_or(0));
    }
}
