use super::regions::Regions;
use super::*;
use crate::puzzle::transcript::{Drawing, Mark, Site, Spot};
use crate::puzzle::{Cell, DoubtCode, Grid, Layout, Shape, Sort};

/// Spots as two digits each: "00 01" is the first two cells of the top row.
fn spots(text: &str) -> Vec<Spot> {
    text.split(' ').map(|at| at.parse::<i32>().unwrap()).map(|at| Spot::new(at / 10, at % 10)).collect()
}

fn cells(text: &str) -> Vec<Cell> {
    spots(text).iter().map(|spot| Cell::new(spot.row as usize, spot.col as usize)).collect()
}

fn line(text: &str) -> Vec<(Site, Mark)> {
    spots(text)
        .windows(2)
        .map(|pair| (Site::Link([pair[0].min(pair[1]), pair[0].max(pair[1])]), Mark::Present))
        .collect()
}

fn each(text: &str, site: fn(Spot) -> Site, mark: Mark) -> Vec<(Site, Mark)> {
    spots(text).into_iter().map(|spot| (site(spot), mark.clone())).collect()
}

fn figures_with(looks: &[(Vec<(Site, Mark)>, Look)], marks: &[Vec<(Site, Mark)>]) -> Vec<Figure> {
    let mut drawing = Drawing::new(6, 6);
    drawing.marks = marks.concat().into_iter().collect();
    for (marks, look) in looks {
        drawing.marks.extend(marks.clone());
        drawing.looks.extend(marks.iter().map(|(site, _)| (*site, look.clone())));
    }
    Evidence { drawing, frame: Frame::over(Layout::Square, vec![Grid::usual(6).unwrap()]) }.read_with(&[]).figures
}

fn figures(marks: &[Vec<(Site, Mark)>]) -> Vec<Figure> {
    figures_with(&[], marks)
}

fn figure(sort: Sort, at: &str) -> Figure {
    Figure::new(sort, cells(at))
}

fn arrow(circle: &str, path: &str) -> Figure {
    figure(Sort::Arrow, &format!("{circle} {path}")).shaped(Shape::Circle)
}

fn ink(colour: [u8; 3]) -> Look {
    Look { colour, width: Some(0.25), ..Look::default() }
}

#[test]
fn arrows_that_cross_go_straight_on() {
    let ends = [each("10 01", Site::Shape, Mark::Ring), each("12 21", Site::Arrowhead, Mark::Present)].concat();
    assert_eq!(figures(&[ends, line("10 11 12"), line("01 11 21")]), [arrow("01", "11 21"), arrow("10", "11 12")]);
}

#[test]
fn a_forked_arrow_is_one_for_each_tip() {
    let ends = [each("10", Site::Shape, Mark::Ring), each("02 22", Site::Arrowhead, Mark::Present)].concat();
    assert_eq!(figures(&[ends, line("10 11 02"), line("11 22")]), [arrow("10", "11 02"), arrow("10", "11 22")]);
}

#[test]
fn a_bulb_makes_a_thermometer_and_a_bare_line_stays_one() {
    let found = figures(&[each("02", Site::Shape, Mark::Disc), line("02 01 10"), line("40 41 52")]);
    assert_eq!(found, [figure(Sort::Thermo, "02 01 10"), figure(Sort::Line, "40 41 52")]);
}

#[test]
fn a_line_between_two_circles_is_one_link() {
    let found = figures(&[each("00 12", Site::Shape, Mark::Ring), line("00 01 12")]);
    assert_eq!(found, [figure(Sort::Link, "00 01 12").shaped(Shape::Circle)]);
}

#[test]
fn an_arrow_without_a_circle_ends_at_its_head() {
    assert_eq!(
        figures(&[each("00", Site::Arrowhead, Mark::Present), line("00 01 02")]),
        [figure(Sort::Arrow, "02 01 00")]
    );
}

#[test]
fn only_a_line_that_reaches_the_frame_is_a_diagonal() {
    let diagonal = figure(Sort::Line, "00 11 22 33 44 55").shaped(Shape::Diagonal);
    assert_eq!(figures(&[line("00 11 22 33"), line("44 55 66")]), [diagonal]);
    assert_eq!(figures(&[line("00 11 22 33 44 55 54")]), [figure(Sort::Line, "00 11 22 33 44 55 54")]);
}

#[test]
fn lines_in_two_inks_stay_apart_where_they_meet() {
    let (green, purple) = ([100, 240, 100], [240, 100, 240]);
    let found = figures_with(&[(line("00 01 02"), ink(green)), (line("02 03"), ink(purple))], &[]);
    let expected = [figure(Sort::Line, "00 01 02").coloured(green), figure(Sort::Line, "02 03").coloured(purple)];
    assert_eq!(found, expected.map(|line| Figure { width: Some(0.25), ..line }));
}

#[test]
fn lines_in_like_ink_get_one_colour() {
    let greens = [("00 01", [100, 240, 100]), ("20 21", [110, 235, 112]), ("40 41", [92, 230, 95])];
    let found = figures_with(&greens.map(|(at, colour)| (line(at), ink(colour))), &[]);
    assert_eq!(found.iter().map(|line| line.colour.clone().unwrap().rgb()).collect::<Vec<_>>(), [[100, 235, 100]; 3]);
}

#[test]
fn a_strange_mark_takes_the_form_that_was_seen() {
    let seen = |form| (each("22", Site::Shape, Mark::Strange), Look { form: Some(form), ..ink([0; 3]) });
    let [diamond, pointer] =
        [Form::Shape(Shape::Diamond), Form::Pointer(-1, 1)].map(|form| figures_with(&[seen(form)], &[]).remove(0));
    assert_eq!((diamond.sort, diamond.shape), (Sort::Cell, Some(Shape::Diamond)));
    assert_eq!(pointer.identity(), figure(Sort::Pointer, "22 13 04").labelled("↗"));
}

#[test]
fn a_hexagon_that_passed_for_a_ring_is_no_circle() {
    let seen = (each("22", Site::Shape, Mark::Ring), Look { form: Some(Form::Shape(Shape::Hexagon)), ..ink([0; 3]) });
    assert_eq!(figures_with(&[seen], &[])[0].shape, Some(Shape::Hexagon));
}

#[test]
fn a_cage_takes_its_sum_and_a_stray_sum_stays_a_label() {
    let outline = ["00 10", "01 11", "01 02"].map(spots).map(|pair| (Site::Outline([pair[0], pair[1]]), Mark::Present));
    let sums = each("00 44", Site::Sum, Mark::Text("7".into()));
    let found = figures(&[outline.to_vec(), each("00 01", Site::Caged, Mark::Present), sums]);
    assert_eq!(
        found,
        [figure(Sort::Cage, "00 01").labelled(7), figure(Sort::Cell, "44").labelled(7).shaped(Shape::Sum)]
    );
}

#[test]
fn a_sign_comes_from_the_cell_that_it_points_away_from() {
    let upwards = vec![(Site::Edge([Spot::new(0, 0), Spot::new(1, 0)]), Mark::Less)];
    assert_eq!(figures(&[upwards]), [figure(Sort::Edge, "10 00").labelled("^")]);
}

#[test]
fn a_number_in_the_margin_lists_its_row_from_that_side() {
    let found = figures(&[each("16", Site::Margin, Mark::Text("4".into()))]);
    assert_eq!(found, [figure(Sort::Margin, "15 14 13 12 11 10").labelled(4)]);
}

fn ruled(map: &[&str]) -> Drawing {
    let mut drawing = Drawing::new(map.len(), map.len());
    let label = |spot: Spot| map[spot.row as usize].as_bytes()[spot.col as usize];
    drawing.borders =
        drawing.edges().map(|pair| (pair, if label(pair[0]) == label(pair[1]) { -6.0 } else { 6.0 })).collect();
    drawing
}

#[test]
fn equal_sizes_mend_a_missed_border() {
    let map = ["aaabb", "aabbb", "cccdd", "ccedd", "eeeed"];
    let mut drawing = ruled(&map);
    drawing.borders.insert([Spot::new(0, 2), Spot::new(0, 3)], -2.0);
    assert_eq!(Regions::of(&drawing).unwrap().grid.map, map);
}

#[test]
fn borders_that_do_not_show_are_not_called_thick_lines() {
    let mut drawing = ruled(&["aaabb", "aabbb", "cccdd", "ccedd", "eeeed"]);
    drawing.borders.extend(["02 03", "10 20", "22 23"].map(spots).map(|pair| ([pair[0], pair[1]], -2.0)));
    let [doubt] = &Regions::of(&drawing).unwrap().doubts[..] else { panic!("not one doubt") };
    assert_eq!((doubt.code, &doubt.cells), (DoubtCode::UnclearRegions, &cells("03 20 23")));
    assert!(doubt.message.contains("do not show") && !doubt.message.contains("thick"));
}

#[test]
fn boxes_that_do_not_show_are_the_usual_ones() {
    let regions = Regions::of(&ruled(&["aaaaaa"; 6])).unwrap();
    assert_eq!((regions.grid, regions.are_printed), (Grid::usual(6).unwrap(), false));
}

#[test]
fn overlapping_grids_are_told_apart() {
    let grids = vec![Grid::usual(9).unwrap(), Grid::with_boxes(Cell::new(7, 6), 3, 2)];
    let mut drawing = Drawing::new(13, 12);
    let label = |spot: Spot| grids.iter().map(|grid| grid.region_of(drawing.cell(spot)?)).collect::<Vec<_>>();
    let is_border = |[a, b]: [Spot; 2]| label(a) != label(b);
    let absent = drawing.spots().filter(|&spot| label(spot) == [None, None]).collect();
    drawing.borders = drawing.edges().map(|pair| (pair, if is_border(pair) { 6.0 } else { -6.0 })).collect();
    drawing.absent = absent;
    assert_eq!(Frame::all(&drawing)[0].puzzle.grids, grids);
}

#[test]
fn a_torus_folds_its_copies_onto_one_cell() {
    let mut drawing = Drawing::new(12, 12);
    drawing.holes = (0..10).map(|row| Spot::new(row, (1 + 3 * row) % 10)).collect();
    let frame = &Frame::all(&drawing)[0];
    assert!(frame.puzzle.validate().is_ok());
    assert_eq!(frame.cell(&drawing, Spot::new(11, 10)), Some(Cell::new(1, 0)));
    assert_eq!(frame.cell(&drawing, Spot::new(10, 1)), None);
}
