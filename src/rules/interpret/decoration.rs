//! Shading that is there to look at, and means nothing.

use std::collections::BTreeSet;

use crate::puzzle::{Cell, Constraint, Digits, Doubt, DoubtCode, Figure, Puzzle, Shape, Sort, Symbol};
use crate::rules::kinds::{Meaning, shaded};

/// A newspaper tints a few cells for its prize answer, and an app the cell under the cursor. So few would fit some
/// rule by luck.
const FEW_CELLS: usize = 4;
/// The log odds against shading that follows no pattern and yet means nothing.
const PATTERNLESS: f32 = 4.0;

/// The meaning in which all the shading is decoration, if there is any shading.
pub(super) fn decoration(sheet: &Puzzle) -> Option<Meaning> {
    let shades = sheet.figures.iter().enumerate().filter_map(|(place, figure)| Some((place, shaded(figure)?)));
    let (claims, groups): (Vec<_>, Vec<_>) = shades.unzip();
    let shaded: BTreeSet<Cell> = groups.into_iter().flatten().copied().collect();
    let meaning = Meaning { claims, ..Meaning::default() };
    match shaded.len() {
        0 => None,
        _ if outside_houses(sheet, &shaded) <= FEW_CELLS || follows_the_board(sheet, &shaded) => {
            Some(Meaning { cost: -0.5, ..meaning })
        }
        _ => Some(Meaning { cost: PATTERNLESS, check: Some(unexplained), ..meaning }),
    }
}

/// Meanings in which figures mean nothing: lines and shading that the text says so of, what a file keeps as a player's
/// notes, the names of the rows and columns, and numbers near the board.
pub(super) fn irrelevant(sheet: &Puzzle, is_declared: impl Fn(usize) -> bool) -> Vec<Meaning> {
    let ignoring = |cost: f32, test: &dyn Fn(usize, &Figure) -> bool| {
        let claims: Vec<_> = (0..sheet.figures.len()).filter(|&place| test(place, &sheet.figures[place])).collect();
        (!claims.is_empty()).then(|| Meaning { claims, cost, ..Meaning::default() })
    };
    let may_be_for_show = |figure: &Figure| figure.is(Sort::Line, None) || figure.sort == Sort::Shading;
    let declared = ignoring(-1.0, &|place, figure| may_be_for_show(figure) && is_declared(place));
    let notes =
        [Sort::Shading, Sort::Cell].map(|sort| ignoring(-2.0, &|_, figure| figure.decoration && figure.sort == sort));
    // Where every open cell lists its candidates, they may only show how far a solver has come.
    let is_listed = |figure: &Figure| figure.shape == Some(Shape::Candidates);
    let open = sheet.givens.cells().filter(|&cell| sheet.givens.get(cell) == Symbol::Empty).count();
    let is_worked = sheet.figures.iter().filter(|figure| is_listed(figure)).count() == open;
    let working = ignoring(-1.0, &|_, figure| is_worked && is_listed(figure));
    let has_axes = has_coordinates(sheet);
    let axes = ignoring(-1.0, &|_, figure| has_axes && figure.sort == Sort::Margin);
    [declared, working, axes, ignoring(1.0, &|_, figure| figure.sort == Sort::Words)]
        .into_iter()
        .chain(notes)
        .flatten()
        .collect()
}

/// Whether the margin only names the rows and the columns, by numbers or letters in order, as programs do.
fn has_coordinates(sheet: &Puzzle) -> bool {
    let clues = sheet.figures.iter().filter(|figure| figure.sort == Sort::Margin);
    let (of_rows, of_columns): (Vec<_>, Vec<_>) =
        clues.partition(|clue| clue.cells.iter().all(|cell| cell.row == clue.cells[0].row));
    let are_names = |clues: &[&Figure], index: fn(Cell) -> usize| {
        let is_name = |clue: &&&Figure| {
            let index = clue.cells.first().map_or(0, |&cell| index(cell));
            clue.label == (index + 1).to_string() || clue.label.bytes().eq([b'A' + index as u8])
        };
        // An I passes for a 1, and a name may be missed.
        let named = clues.iter().filter(is_name).count();
        4 * named >= 3 * sheet.grid().size().max(clues.len())
    };
    // Numbers in order on both sides are a setter's flourish as often as not.
    let has_letters = of_rows.iter().chain(&of_columns).any(|clue| clue.label == "A" || clue.label == "B");
    has_letters && are_names(&of_rows, |cell| cell.row) && are_names(&of_columns, |cell| cell.col)
}

fn unexplained(_: &[Constraint], _: &Digits) -> Option<Doubt> {
    Some(Doubt::new(DoubtCode::UnclearShading, "no known rule fits the shading, so it was taken for decoration"))
}

/// How many shaded cells lie in no row, column or region that is shaded whole.
fn outside_houses(sheet: &Puzzle, shaded: &BTreeSet<Cell>) -> usize {
    let houses = sheet.grids.iter().flat_map(|grid| [grid.rows(), grid.columns(), grid.regions()]);
    let mut houses: Vec<Vec<Cell>> = houses.flatten().collect();
    houses.retain(|house| house.iter().all(|cell| shaded.contains(cell)));
    shaded.iter().filter(|cell| !houses.iter().any(|house| house.contains(cell))).count()
}

/// Whether the shading is whole regions or cages, the shapes, the givens, the other cells, a chequer, or an app's
/// highlighted row and column.
fn follows_the_board(sheet: &Puzzle, shaded: &BTreeSet<Cell>) -> bool {
    let (grid, givens) = (sheet.grid(), &sheet.givens);
    // A cell or two may be misread without changing what the pattern plainly is.
    let is_about = |pattern: BTreeSet<Cell>| pattern.symmetric_difference(shaded).count() <= pattern.len() / 12;
    let is_mostly_shaded =
        |cells: &Vec<Cell>| 2 * cells.iter().filter(|cell| shaded.contains(cell)).count() > cells.len();
    let is_given = |cell: &Cell| givens.get(*cell).is_filled();
    let is_highlight = |cursor: Cell| {
        let in_line = |cell: &Cell| cell.row == cursor.row || cell.col == cursor.col;
        let is_lit = |cell: &Cell| {
            in_line(cell)
                || grid.region_of(*cell) == grid.region_of(cursor)
                || (is_given(cell) && givens.get(*cell) == givens.get(cursor))
        };
        shaded.iter().all(is_lit) && givens.cells().filter(|cell| in_line(cell) && !shaded.contains(cell)).count() <= 2
    };
    let cages = sheet.figures.iter().filter(|figure| figure.sort == Sort::Cage).map(|cage| cage.cells.clone());
    let shapes = sheet.figures.iter().filter(|figure| figure.sort == Sort::Cell && figure.has_body());
    let whole = |groups: Vec<Vec<Cell>>| is_about(groups.into_iter().filter(is_mostly_shaded).flatten().collect());
    let grids = &sheet.grids;
    // Overlapping grids are told apart by tinting one of them, or the cells that they share.
    let is_shared = |cell: &Cell| grids.iter().filter(|grid| grid.region_of(*cell).is_some()).count() > 1;
    whole(grids.iter().flat_map(|grid| grid.regions()).collect())
        || is_about(givens.cells().filter(is_shared).collect())
        || grids
            .iter()
            .any(|grid| is_about(grid.cells().map(|(cell, _)| cell).filter(|cell| !is_shared(cell)).collect()))
        || whole(cages.collect())
        || is_about(shapes.flat_map(|shape| shape.cells.clone()).collect())
        || is_about(givens.cells().filter(is_given).collect())
        || is_about(givens.cells().filter(|cell| !is_given(cell)).collect())
        || [0, 1]
            .into_iter()
            .any(|parity| is_about(givens.cells().filter(|cell| (cell.row + cell.col) % 2 == parity).collect()))
        || givens.cells().any(is_highlight)
}
