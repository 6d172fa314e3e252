//! Pages on which grids crowd each other.

use lopdf::dictionary;
use serde_json::Value;

use crate::Folder;
use crate::booklet::samples::{document, rectangle, saved};
use crate::booklet::{FIRST, grid};

/// The report for a page with a classic at each of these places, 270 points wide.
fn report(places: impl IntoIterator<Item = [i32; 2]>, [width, height]: [i32; 2]) -> Value {
    let placed = places.into_iter().map(|[x, y]| format!("q 1 0 0 1 {x} {y} cm {} Q\n", grid(FIRST)));
    let page = document(&[&placed.collect::<String>()], dictionary! { "MediaBox" => rectangle([0, 0, width, height]) });
    let folder = Folder::with(&[]);
    folder.write("page.pdf", saved(page));
    folder.run("solve page.pdf --json").reports().remove(0)
}

fn solved(report: &Value) -> usize {
    report["puzzles"].as_array().unwrap().iter().filter(|puzzle| puzzle["status"] == "solved").count()
}

#[test]
fn every_grid_of_a_full_sheet_is_found() {
    let report = report((0..64).map(|place| [place % 8 * 308, place / 8 * 308]), [2520, 2520]);
    assert_eq!((solved(&report), &report["warnings"]), (64, &Value::Array(Vec::new())));
}

#[test]
fn a_grid_is_parted_from_a_neighbour_that_touches_it_and_is_cut_off() {
    let report = report([[0, 0], [270, 0]], [440, 360]);
    assert_eq!(solved(&report), 1);
    assert!(report["warnings"][0]["message"].as_str().unwrap().contains("cut off at the right"), "{report}");
}
