use super::regions::Regions;
use super::*;
use crate::puzzle::transcript::{Drawing, Mark, Site, Spot};
use crate::puzzle::{Cell, Direction, Grid, Layout};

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

fn figures(marks: &[Vec<(Site, Mark)>]) -> Vec<Figure> {
    Sheet::of(
        &Drawing::new(6, 6),
        &marks.concat().into_iter().collect(),
        &Frame::over(Layout::Square, vec![Grid::usual(6).unwrap()]),
    )
    .figures
}

fn arrow(circle: &str, path: &str) -> Figure {
    Figure::Arrow { circle: cells(circle), path: cells(path) }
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
    assert_eq!(found, [Figure::Thermo { cells: cells("02 01 10") }, Figure::Line { cells: cells("40 41 52") }]);
}

#[test]
fn only_a_line_that_reaches_the_frame_is_a_diagonal() {
    assert_eq!(figures(&[line("00 11 22 33"), line("44 55 66")]), [Figure::Diagonal(Direction::Down)]);
    assert!(matches!(figures(&[line("00 11 22 33 44 55 54")])[..], [Figure::Line { .. }]));
}

#[test]
fn a_cage_takes_its_sum_and_a_stray_sum_is_unknown() {
    let outline = ["00 10", "01 11", "01 02"].map(spots).map(|pair| (Site::Outline([pair[0], pair[1]]), Mark::Present));
    let sums = each("00 44", Site::Sum, Mark::Text("7".into()));
    let found = figures(&[outline.to_vec(), each("00 01", Site::Caged, Mark::Present), sums]);
    assert_eq!(found[0], Figure::Cage { cells: cells("00 01"), sum: Some(7) });
    assert!(matches!(&found[1..], [Figure::Unknown { cells: stray, .. }] if *stray == cells("44")));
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
