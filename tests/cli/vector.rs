//! Boards that a PDF draws with paths and letters.

use lopdf::dictionary;
use serde_json::{Value, json};

use crate::Folder;
use crate::booklet::samples::{document, rectangle, saved};
use crate::booklet::{FIRST, grid};

/// The transcript of a classic with more drawn over it. The middle of r1c1 is at 60,300, and cells are 30 wide.
fn transcribed(more: &str) -> Value {
    let folder = Folder::with(&[]);
    folder.write("page.pdf", saved(document(&[&(grid(FIRST) + more)], dictionary! {})));
    let report = folder.run("solve page.pdf --transcribe --json").reports()[0]["puzzles"][0].take();
    assert_eq!(report["puzzle"]["givens"][0], "53..7....");
    report
}

/// Some fields of each figure.
fn figures<const N: usize>(more: &str, fields: [&str; N]) -> Value {
    let report = transcribed(more);
    let figures = report["puzzle"]["figures"].as_array().into_iter().flatten();
    figures.map(|figure| json!(fields.map(|field| &figure[field]).to_vec())).collect()
}

#[test]
fn what_the_file_says_leaves_no_doubt() {
    let report = transcribed("");
    assert_eq!(report["doubts"], json!([]));
    assert!(report["confidence"].as_f64().unwrap() > 0.99);
}

#[test]
fn a_board_is_as_upright_as_its_letters() {
    // These digits look the same when they are flipped, and the page lies on its side.
    let content = "0 1 -1 0 360 0 cm ".to_string() + &grid(&format!("{:.<81}", "8..........8...........8........8"));
    let folder = Folder::with(&[]);
    folder.write("page.pdf", saved(document(&[&content], dictionary! {})));
    let run = folder.run("solve page.pdf --transcribe --json");
    assert_eq!(run.each("/puzzles/0/puzzle/givens/1"), ["..8......"]);
}

#[test]
fn a_cage_of_one_cell_has_the_sum_that_is_typeset() {
    let cage = "0.5 w 0 J [2 2] 0 d 108 288 24 24 re S BT /Plain 7 Tf 109 305 Td (4) Tj ET";
    assert_eq!(figures(cage, ["figure", "cells", "label"]), json!([["cage", ["r1c3"], "4"]]));
}

#[test]
fn lines_that_cross_stay_apart_and_keep_their_colours() {
    let lines = "5 w 1 J 0 0.7 0 RG 240 300 m 300 240 l S 0.9 0 0 RG 300 300 m 240 240 l S";
    let [green, red] = [["r1c7", "r2c8", "r3c9"], ["r1c9", "r2c8", "r3c7"]];
    assert_eq!(figures(lines, ["cells", "colour"]), json!([[green, "#00b300"], [red, "#e60000"]]));
}

#[test]
fn a_number_two_cells_out_in_the_margin_is_kept() {
    let numbers =
        [266, 206].map(|y| format!("BT /Plain 13 Tf 30 {y} Td (7) Tj ET BT /Plain 13 Tf 8 {y} Td (12) Tj ET "));
    assert_eq!(figures(&numbers.concat(), ["figure", "label"]), json!([["margin", "12 7"], ["margin", "12 7"]]));
}

#[test]
fn ink_that_is_no_plain_shape_is_not_dropped() {
    let wedge = "106 314 m 116 314 l 106 304 l f";
    assert_eq!(figures(wedge, ["cells"]), json!([[["r1c3"]]]));
}

fn status(more: &str) -> String {
    let folder = Folder::with(&[]);
    folder.write("page.pdf", saved(document(&[&(grid(FIRST) + more)], dictionary! {})));
    folder.run("solve page.pdf --json").each("/puzzles/0/status").remove(0)
}

#[test]
fn a_board_with_ink_that_no_rule_explains_is_not_solved() {
    let far_numbers = (0..4).map(|col| format!("BT /Plain 9 Tf {} 350 Td (17) Tj ET ", 55 + 60 * col));
    let squares_outside = (0..4).map(|col| format!("0.6 g {} 322 14 14 re f ", 53 + 60 * col));
    let additions = [
        far_numbers.collect(),
        squares_outside.collect(),
        "0.5 w 229 289 m 251 289 l S".to_string(),
        "1 0 0 RG 2 w [4 3] 0 d 225 255 90 60 re S".into(),
        "221 296 8 8 re f q 212 288 2 2 re W n 1 g 210 287 30 26 re f Q".into(),
    ];
    assert_eq!(status(""), "solved");
    for more in additions {
        assert!(["doubtful", "unsupported", "contradictory"].contains(&&*status(&more)), "{more}");
    }
}

#[test]
fn a_white_digit_on_a_broad_stroke_is_kept() {
    let report = transcribed("0.3 G 26 w 1 J 240 240 m 240.01 240 l S 1 g BT /Plain 20 Tf 234 233 Td (5) Tj ET");
    assert_eq!(report["puzzle"]["givens"][2], ".98...56.");
}

#[test]
fn a_rule_of_any_length_through_a_row_is_no_cage() {
    let sorts = figures("0.3 w -6000000000 288 m 6000000512 288 l S", ["figure"]);
    assert!(!sorts.as_array().unwrap().contains(&json!(["cage"])));
}

#[test]
fn shading_that_only_suits_renban_does_not_pass_for_extra_regions() {
    let status = |title: &str, rules: &str| {
        let text = format!("BT /Bold 16 Tf 45 370 Td ({title}) Tj /Plain 9 Tf 0 -30 Td ({rules}) Tj ET");
        // The solution has 5 3 4 and 4 2 3 under these.
        let content = "0.8 g 45 285 90 30 re 225 195 90 30 re f 0 g ".to_string() + &grid(FIRST) + &text;
        let folder = Folder::with(&[]);
        folder
            .write("page.pdf", saved(document(&[&content], dictionary! { "MediaBox" => rectangle([0, 0, 360, 420]) })));
        folder.run("solve page.pdf --json").each("/puzzles/0/status").concat()
    };
    assert_eq!(status("Renban", "Each shaded area holds consecutive digits, in any order."), "solved");
    assert_eq!(status("Extra Regions", "Each shaded area is one more region, with every digit once."), "doubtful");
}

/// The report's puzzles, and whether the page had to be painted for them.
fn read(page: lopdf::Document) -> (Value, bool) {
    let folder = Folder::with(&[]);
    folder.write("page.pdf", saved(page));
    let run = folder.run("solve page.pdf --json --timings");
    (run.reports()[0]["puzzles"].take(), run.stderr.contains("lattice"))
}

#[test]
fn a_page_is_painted_only_if_its_drawing_leaves_a_question() {
    let with = |content: String| read(document(&[&content], dictionary! {}));
    let (puzzles, is_painted) = with(grid(FIRST));
    assert_eq!((&puzzles[0]["status"], &puzzles[0]["puzzle"]["givens"][0]), (&json!("solved"), &json!("53..7....")));
    assert!(!is_painted);
    let questions = [
        // A digit in another ink, a blacked-out cell, an arrow in the margin, and a line of neither weight.
        "0 0 1 rg BT /Plain 20 Tf 114 293 Td (4) Tj ET",
        "105 285 30 30 re f",
        "20 295 m 38 300 l 20 305 l f",
        "0.65 w 75 45 m 75 315 l S",
        // A white box over the last row.
        "1 g 40 40 280 34 re f",
    ];
    for more in questions {
        assert!(with(grid(FIRST) + more).1, "{more}");
    }
}

#[test]
fn a_grid_of_oblong_cells_is_not_passed_over() {
    let (puzzles, _) = read(document(&[&format!("1 0 0 0.9 0 0 cm {}", grid(FIRST))], dictionary! {}));
    assert_eq!(puzzles[0]["status"], "solved");
}

#[test]
fn a_grid_under_a_white_box_is_no_puzzle() {
    let (puzzles, _) = read(document(&[&(grid(FIRST) + "1 g 30 30 300 300 re f")], dictionary! {}));
    assert_eq!(puzzles, json!([]));
}

#[test]
fn digits_are_read_as_they_look_and_not_as_their_font_names_them() {
    let mut page = document(&[&grid(FIRST).replace("/Plain", "/Shifted")], dictionary! {});
    let names = "begincmap 1 begincodespacerange <00> <ff> endcodespacerange \
        2 beginbfrange <31> <38> <0032> <39> <39> <0031> endbfrange endcmap";
    let names = page.add_object(lopdf::Stream::new(dictionary! {}, names.into()));
    let tree = page.catalog().unwrap().get(b"Pages").unwrap().as_reference().unwrap();
    let resources = page.get_dictionary_mut(tree).unwrap().get_mut(b"Resources").unwrap().as_dict_mut().unwrap();
    let font = dictionary! { "Subtype" => "Type1", "BaseFont" => "Helvetica", "ToUnicode" => names };
    resources.get_mut(b"Font").unwrap().as_dict_mut().unwrap().set("Shifted", font);
    assert_eq!(read(page).0[0]["puzzle"]["givens"][0], "53..7....");
}
