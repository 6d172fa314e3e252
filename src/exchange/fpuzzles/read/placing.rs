//! Which sort of figure a drawing is, from where it stands.

use crate::puzzle::figure::{place_of, sign_towards, step_of_arrow};
use crate::puzzle::{Cell, Figure, Place, Sort};

/// The eight steps, clockwise from the one to the right.
const COMPASS: [(isize, isize); 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
const SIGNS: [(&str, (isize, isize)); 4] = [(">", (0, 1)), ("v", (1, 0)), ("<", (0, -1)), ("^", (-1, 0))];

/// The cell of a board of this size that is nearest to a place.
fn nearest(place: Place, size: usize) -> Cell {
    let [row, col] = place.map(|at| (at.clamp(1, size as i32) - 1) as usize);
    Cell::new(row, col)
}

/// `None` for a place off the board.
fn cell_at(place: Place, size: usize) -> Option<Cell> {
    Some(nearest(place, size)).filter(|&cell| place_of(cell) == place)
}

/// A line through some places, or a cage round them. Its cells are those on the board, or else the nearest one.
pub(super) fn along(sort: Sort, places: Vec<Place>, size: usize) -> Figure {
    let mut figure = Figure::new(sort, places.iter().filter_map(|&place| cell_at(place, size)));
    if figure.cells.len() < places.len() {
        figure.cells.extend(figure.cells.is_empty().then(|| nearest(places[0], size)));
        figure.places = places;
    }
    figure
}

/// A bare figure that stands at the mean of some places, of which there is at least one.
pub(super) fn amid(places: &[Place], size: usize) -> Figure {
    let count = places.len() as i64;
    let doubled = [0, 1].map(|axis| 2 * places.iter().map(|place| i64::from(place[axis])).sum::<i64>());
    // The places on either side of the mean: the same one twice if it is a cell's centre.
    let [before, after] =
        [0, 1].map(|up| doubled.map(|sum| ((sum + count / 2).div_euclid(count) + up).div_euclid(2) as i32));
    let [first, last] = [before, after].map(|place| nearest(place, size));
    let [row, col] = place_of(first);
    let inwards = ((row - before[0]).signum() as isize, (col - before[1]).signum() as isize);
    let mut figure = match (first.row == last.row, first.col == last.col) {
        _ if inwards != (0, 0) && before == after => Figure::new(Sort::Margin, first.ray(inwards, size, size)),
        (true, true) => Figure::new(Sort::Cell, [first]),
        (false, false) => Figure::new(Sort::Corner, first.block(2)),
        _ => Figure::new(Sort::Edge, [first, last]),
    };
    let usual = figure.drawn_at();
    let is_as_usual =
        [usual[0], usual[usual.len() - 1]] == [before, after] && doubled.iter().all(|sum| sum % count == 0);
    if !is_as_usual || figure.is_slanted() {
        figure.places = places.to_vec();
    }
    figure
}

/// A figure whose label is an arrow or a sign, with its cells in the order in which that points.
pub(super) fn pointed(figure: Figure, size: usize) -> Figure {
    let eighths = figure.angle.unwrap_or(0.0) / 45.0;
    let turned = |step| {
        let index = COMPASS.iter().position(|&other| other == step).filter(|_| eighths.fract() == 0.0)?;
        Some(COMPASS[(index + eighths.rem_euclid(8.0) as usize) % 8])
    };
    let label = figure.label.as_str();
    let sign = SIGNS.into_iter().find(|(sign, _)| *sign == label).and_then(|(_, step)| turned(step));
    let (number, arrow) = label.split_at(label.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(label.len()));
    let pointing = || match (figure.sort, step_of_arrow(arrow).and_then(turned), figure.drawn_at().as_slice()) {
        (Sort::Edge, ..) => {
            let [first, second] = figure.pair()?;
            let pair = [[first, second], [second, first]]
                .into_iter()
                .find(|[from, to]| Some(from.step_towards(*to)) == sign)?;
            Some(Figure::new(Sort::Edge, pair).labelled(sign_towards(pair)))
        }
        (Sort::Cell, Some(step), _) if number.is_empty() => Some(Figure::pointer(figure.cells[0], step, size, size)),
        (Sort::Margin, Some(step @ (-1 | 1, -1 | 1)), &[[row, col]]) if !number.is_empty() => {
            let place = [row + step.0 as i32, col + step.1 as i32];
            let first = cell_at(place, size)?;
            Some(Figure::new(Sort::Margin, first.ray(step, size, size)).labelled(number))
        }
        _ => None,
    };
    match pointing().filter(|_| figure.shape.is_none() && (figure.places.is_empty() || figure.sort == Sort::Margin)) {
        Some(Figure { sort, cells, label, .. }) => {
            Figure { sort, cells, label, angle: None, places: Vec::new(), ..figure }
        }
        None => figure,
    }
}
