//! The rules of trust, on drawings made by hand.

use super::*;
use crate::puzzle::transcript::Spot;
use crate::puzzle::{Grid, Symbol};
use crate::rules::wording::Brief;

/// It needs every given but the 4 in r1c3. Its solution is 1243 3421 4312 2134.
const GIVENS: [&str; 4] = ["1.4.", "..2.", ".3..", "...4"];

fn given(digit: u8) -> Option<Mark> {
    Some(Mark::Given(Symbol::Digit(digit)))
}

fn drawing(rows: &[&str]) -> Drawing {
    let mut drawing = Drawing::new(rows.len(), rows.len());
    for spot in drawing.spots() {
        let digit = char::from(rows[spot.row as usize].as_bytes()[spot.col as usize]).to_digit(10);
        drawing.marks.extend(digit.and_then(|digit| given(digit as u8)).map(|mark| (Site::Digit(spot), mark)));
    }
    drawing
}

/// The drawing with a site read as `first`, and as `second` at these log odds.
fn unsure(mut drawing: Drawing, site: Site, first: Option<Mark>, second: Option<Mark>, cost: f32) -> Drawing {
    drawing.marks.remove(&site);
    drawing.add(site, vec![(first, 1.0), (second, (-cost).exp())]);
    drawing
}

fn report(drawing: &Drawing, options: &Options) -> PuzzleReport {
    let frame = Frame::over(Layout::Square, vec![Grid::usual(drawing.rows).unwrap()]);
    decide(drawing, &frame, &Guide::new(options, Brief::default(), false), options).unwrap()
}

fn status(drawing: &Drawing) -> Status {
    report(drawing, &Options::default()).status
}

const SPARE_GIVEN: Site = Site::Digit(Spot::new(0, 2));

#[test]
fn a_plausible_repair_is_made_and_disclosed() {
    let report = report(&unsure(drawing(&GIVENS), SPARE_GIVEN, given(1), given(4), 1.0), &Options::default());
    assert_eq!(report.status, Status::Solved);
    assert_eq!(report.corrections, [Correction { cells: vec![Cell::new(0, 2)], from: "1".into(), to: "4".into() }]);
}

#[test]
fn a_far_fetched_repair_is_a_doubt_and_a_misprint_is_left() {
    assert_eq!(status(&unsure(drawing(&GIVENS), SPARE_GIVEN, given(1), given(4), 8.0)), Status::Doubtful);
    assert_eq!(status(&unsure(drawing(&GIVENS), SPARE_GIVEN, given(1), given(4), 12.0)), Status::Contradictory);
}

#[test]
fn without_repair_the_first_reading_stands() {
    let options = Options { repair: false, ..Options::default() };
    let report = report(&unsure(drawing(&GIVENS), SPARE_GIVEN, given(1), given(4), 1.0), &options);
    assert_eq!((report.status, report.corrections.len()), (Status::Contradictory, 0));
}

#[test]
fn a_site_that_is_not_surely_blank_is_a_doubt_unless_the_solver_rules_it_out() {
    assert_eq!(status(&unsure(drawing(&GIVENS), SPARE_GIVEN, None, given(4), 1.0)), Status::Doubtful);
    assert_eq!(status(&unsure(drawing(&GIVENS), SPARE_GIVEN, None, given(1), 1.0)), Status::Solved);
}

#[test]
fn an_unfamiliar_mark_is_never_ignored() {
    let mut drawing = drawing(&GIVENS);
    drawing.marks.insert(Site::Corner(Spot::new(1, 1)), Mark::Strange);
    assert_eq!(status(&drawing), Status::Unsupported);
}

/// Two solutions, which differ in whether r1c3 is 3 or 4.
fn loose_with_shading() -> Drawing {
    let mut drawing = drawing(&["12..", "3421", "4312", "21.."]);
    let shaded = [(0, 0), (0, 2), (1, 0), (2, 1), (3, 1)];
    drawing.marks.extend(shaded.map(|(row, col)| (Site::Shade(Spot::new(row, col)), Mark::Present)));
    drawing
}

#[test]
fn the_solver_picks_the_meaning_of_shading() {
    let report = report(&loose_with_shading(), &Options::default());
    assert_eq!((report.status, report.kinds, report.rules_from), (Status::Solved, vec!["odd"], RulesFrom::Solver));
}

#[test]
fn the_users_rules_are_not_overruled() {
    let options = Options { rules: Some(vec![Kind::named("even").unwrap()]), ..Options::default() };
    let report = report(&loose_with_shading(), &options);
    assert_eq!(
        (report.status, report.kinds, report.rules_from),
        (Status::Contradictory, vec!["even"], RulesFrom::User)
    );
}

#[test]
fn tinted_boxes_are_decoration() {
    let mut drawing = drawing(&GIVENS);
    let tinted = drawing.spots().filter(|spot| spot.row / 2 == spot.col / 2);
    drawing.marks.extend(tinted.map(|spot| (Site::Shade(spot), Mark::Present)));
    let report = report(&drawing, &Options::default());
    assert_eq!((report.status, report.kinds), (Status::Solved, vec!["classic"]));
}
