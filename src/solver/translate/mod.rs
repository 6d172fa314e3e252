//! Lowers a puzzle to primitives. Those constraints that a formula states are left to `formula`.

mod arithmetic;
mod lines;

use std::collections::{BTreeMap, BTreeSet};

use self::{
    arithmetic::{determinant, equation},
    lines::Line,
};
use super::{
    mask::{MAX_DIGIT, Mask, STAR, digits_to},
    model::{Model, Total},
    primitives::{Count, Halves, Matching, Skyline},
};
use crate::puzzle::{Cell, Constraint, Digits, Grid, Operator, Puzzle, Side, Symbol};

const ODD: Mask = 0xAAAA_AAAA;
/// Steps to half of a cell's neighbours, so that each pair is met once.
const EDGE_STEPS: &[(isize, isize)] = &[(0, 1), (1, 0)];
const KING_STEPS: &[(isize, isize)] = &[(0, 1), (1, -1), (1, 0), (1, 1)];
const KNIGHT_STEPS: &[(isize, isize)] = &[(1, -2), (1, 2), (2, -1), (2, 1)];

/// All but what formulas ask.
pub(super) fn translate(puzzle: &Puzzle) -> Model {
    let mut model = empty_grids(puzzle);
    puzzle.binding_givens().iter().for_each(|(cell, symbol)| add_given(&mut model, cell, symbol));
    puzzle.constraints.iter().for_each(|constraint| add_constraint(&mut model, &puzzle.grids[0], constraint));
    model
}

/// The rows, columns and whole regions, with no givens and no constraints.
pub(super) fn empty_grids(puzzle: &Puzzle) -> Model {
    let mut model = Model::new(puzzle);
    for (index, grid) in puzzle.grids.iter().enumerate() {
        let has_halves = index == 0 && puzzle.constraints.contains(&Constraint::PairedRegions);
        for houses in
            [Some(grid.rows()), Some(grid.columns()), (!has_halves).then(|| grid.regions())].into_iter().flatten()
        {
            let partition = houses.iter().filter_map(|house| add_house(&mut model, puzzle, grid, house)).collect();
            model.partitions.push(partition);
        }
    }
    model
}

/// A row, column or region of `grid`. Gives its total, if it holds the digits from 1 up.
pub(super) fn add_house(model: &mut Model, puzzle: &Puzzle, grid: &Grid, house: &[Cell]) -> Option<Total> {
    let (cells, size) = (model.numbers(house), grid.size());
    if cells.len() == size && puzzle.symbols.is_none_or(|own| own.count_up(size)) {
        return Some(model.house(cells));
    }
    model.odd_house(cells, &puzzle.symbols_of(grid), size);
    None
}

pub(super) fn add_given(model: &mut Model, cell: Cell, symbol: Symbol) {
    match symbol {
        Symbol::Digit(digit) => model.restrict(cell, 1 << digit),
        Symbol::Star => model.restrict(cell, STAR),
        Symbol::Empty | Symbol::Hole => {}
        Symbol::Letter(_) | Symbol::Blank => {
            model.restrict(cell, model.symbols.and_then(|symbols| symbols.value(symbol)).map_or(0, |value| 1 << value));
        }
    }
}

/// `grid` is the puzzle's first, to which diagonals and margin clues belong.
pub(super) fn add_constraint(model: &mut Model, grid: &Grid, constraint: &Constraint) {
    use Constraint::*;
    let line = |model: &Model, side: &Side, index: &usize| Line {
        cells: model.numbers(&grid.seen_from(*side, *index)),
        stars: model.stars,
    };
    match constraint {
        Diagonal { direction } => model.distinct(model.numbers(&grid.diagonal(*direction))),
        Odd { cells } => cells.iter().for_each(|&cell| model.restrict(cell, ODD)),
        Even { cells } => cells.iter().for_each(|&cell| model.restrict(cell, !ODD)),
        ExtraRegion { cells } | Cage { cells, sum: None } => model.distinct(model.numbers(cells)),
        Renban { cells } => renban(model, cells),
        Cage { cells, sum: Some(sum) } => model.cage(model.numbers(cells), (*sum).into()),
        Arrow { circle, path } => {
            let places = circle.iter().rev().zip(0..).map(|(cell, place)| (cell, -10i64.pow(place)));
            let terms = path.iter().map(|cell| (cell, 1)).chain(places);
            model.sum(terms.map(|(&cell, weight)| (model.number(cell), weight)).collect(), 0);
        }
        Outside { side, index, digits, depth } => {
            let digits: Vec<u8> = digits.iter().copied().collect::<BTreeSet<_>>().into_iter().collect();
            contains(model, &grid.seen_from(*side, *index)[..*depth], &digits);
        }
        Quadruple { at, digits } => contains(model, &at.block(2).collect::<Vec<_>>(), digits),
        Consecutive { .. } | Kropki { .. } | Xv { .. } => {
            marks(constraint).into_iter().for_each(|(pairs, holds)| model.relate(pairs.iter().copied(), holds));
            forbid_marks(model, constraint, &unmarked_pairs(constraint, &model.board));
        }
        ProductDigit { cells, value } => model.relate([*cells], |a, b| a * b % 10 == *value),
        Arithmetic { cells, op, value } => model.relate([*cells], |a, b| gives(a.max(b), *op, a.min(b), *value)),
        Clone { groups } => {
            let pairs = groups.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1]));
            model.relate(pairs.map(|(&a, &b)| [a, b]), |a, b| a == b);
        }
        Fortress { cells } => {
            let walls: BTreeSet<Cell> = cells.iter().copied().collect();
            let pairs = walls.iter().flat_map(|&wall| edge_neighbours(wall).map(move |other| [wall, other]));
            let outward: Vec<_> =
                pairs.filter(|&[_, other]| model.board.has_cell(other) && !walls.contains(&other)).collect();
            model.relate(outward, |a, b| a > b);
        }
        Determinant { at, value } => determinant(model, *at, *value),
        Equation { cells, pattern } => equation(model, cells, pattern),
        Stars { .. } => model.relate(pairs_apart(&model.board, KING_STEPS), |a, b| a != 0 || b != 0),
        Crossnumber { shaded, words } => crossnumber(model, grid, shaded, words),
        MatchingBoxes { left, right } => {
            let boxes = |corners: &[Cell]| {
                corners.iter().map(|at| at.block(3).map(|cell| model.number(cell)).collect()).collect()
            };
            model.add(Matching::new(boxes(left), boxes(right)));
        }
        PairedRegions => paired_regions(model, grid),
        Slants => {
            let mut slants = BTreeMap::<isize, Vec<usize>>::new();
            for cell in model.board.cells() {
                slants.entry(cell.row as isize - cell.col as isize).or_default().push(model.number(cell));
            }
            slants.into_values().for_each(|cells| model.distinct(cells));
        }
        Skyscraper { side, index, value } => {
            let line = line(model, side, index);
            model.add(Skyline { tallest: line.highest(), cells: line.cells, visible: *value });
        }
        XSum { side, index, value } => model.add(line(model, side, index).x_sum((*value).into())),
        Sandwich { side, index, value } => model.add(line(model, side, index).sandwich((*value).into())),
        AntiKnight | AntiKing => {
            let steps = if *constraint == AntiKing { KING_STEPS } else { KNIGHT_STEPS };
            for pair in pairs_apart(&model.board, steps) {
                model.join(&pair.map(|cell| model.number(cell)));
            }
        }
        Defined(_) | Thermo { .. } | Palindrome { .. } | Greater { .. } | LittleKiller { .. } => {}
        Unknown { .. } | Unlisted(_) => {}
    }
}

/// Marked pairs, and what the mark says of their digits.
type Marks<'a> = (&'a [[Cell; 2]], fn(u32, u32) -> bool);

fn marks(constraint: &Constraint) -> Vec<Marks<'_>> {
    let consecutive = |a: u32, b: u32| a.abs_diff(b) == 1;
    match constraint {
        Constraint::Consecutive { pairs, .. } => vec![(pairs, consecutive)],
        Constraint::Kropki { white, black, .. } => vec![(white, consecutive), (black, |a, b| a == 2 * b || b == 2 * a)],
        Constraint::Xv { x, v, .. } => vec![(x, |a, b| a + b == 10), (v, |a, b| a + b == 5)],
        _ => Vec::new(),
    }
}

/// The neighbours of which an exhaustive constraint says something by not marking them.
pub(super) fn unmarked_pairs(constraint: &Constraint, board: &Digits) -> Vec<[Cell; 2]> {
    use Constraint::{Consecutive, Kropki, Xv};
    if !matches!(
        constraint,
        Consecutive { exhaustive: true, .. } | Kropki { exhaustive: true, .. } | Xv { exhaustive: true, .. }
    ) {
        return Vec::new();
    }
    let marked = marks(constraint).into_iter().flat_map(|(pairs, _)| pairs);
    let marked: BTreeSet<[Cell; 2]> = marked.map(|&[a, b]| [a.min(b), a.max(b)]).collect();
    pairs_apart(board, EDGE_STEPS).into_iter().filter(|pair| !marked.contains(pair)).collect()
}

/// None of the constraint's sorts of mark would fit these pairs.
pub(super) fn forbid_marks(model: &mut Model, constraint: &Constraint, pairs: &[[Cell; 2]]) {
    let marks = marks(constraint);
    model.relate(pairs.iter().copied(), |a, b| !marks.iter().any(|(_, holds)| holds(a, b)));
}

fn pairs_apart(board: &Digits, steps: &[(isize, isize)]) -> Vec<[Cell; 2]> {
    let pairs = board
        .cells()
        .flat_map(|cell| steps.iter().filter_map(move |&(down, right)| Some([cell, cell.offset(down, right)?])));
    pairs.filter(|&[_, other]| board.has_cell(other)).collect()
}

fn edge_neighbours(cell: Cell) -> impl Iterator<Item = Cell> {
    [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(move |(down, right)| cell.offset(down, right))
}

fn gives(larger: u32, op: Operator, smaller: u32, result: u32) -> bool {
    match op {
        Operator::Add => larger + smaller == result,
        Operator::Subtract => larger - smaller == result,
        Operator::Multiply => larger * smaller == result,
        Operator::Divide => smaller != 0 && smaller.checked_mul(result) == Some(larger),
    }
}

fn renban(model: &mut Model, cells: &[Cell]) {
    let (length, highest) = (cells.len() as u32, model.domain.ilog2());
    if model.stars == 0 {
        let runs = (length..=highest).map(|last| digits_to(length) << (last - length)).collect();
        return model.combination(model.numbers(cells), runs);
    }
    model.distinct(model.numbers(cells));
    if length <= MAX_DIGIT {
        let pairs = cells.iter().enumerate().flat_map(|(index, &a)| cells[..index].iter().map(move |&b| [a, b]));
        model.relate(pairs, |a, b| a.abs_diff(b) < length);
    }
}

/// The cells hold the digits, as often as they are listed.
fn contains(model: &mut Model, cells: &[Cell], digits: &[u8]) {
    if digits.len() > cells.len() {
        model.make_unsolvable();
    } else if digits.len() == cells.len() {
        let listed = digits.iter().fold(0, |listed, digit| listed | 1 << digit);
        cells.iter().for_each(|&cell| model.restrict(cell, listed));
    }
    for digit in digits {
        let least = digits.iter().filter(|&other| other == digit).count();
        model.add(Count { cells: model.numbers(cells), value: 1 << digit, least, most: usize::MAX });
    }
}

fn crossnumber(model: &mut Model, grid: &Grid, shaded: &[Cell], words: &[String]) {
    let shaded: BTreeSet<&Cell> = shaded.iter().collect();
    let lines = [grid.rows(), grid.columns()].concat();
    let runs = lines.iter().flat_map(|line| line.split(|cell| shaded.contains(cell)));
    let slots = runs.filter(|run| run.len() > 1).map(|run| model.numbers(run)).collect();
    let spelling =
        |word: &String| word.chars().filter_map(|c| c.to_digit(MAX_DIGIT + 1)).map(|v| model.constant(v)).collect();
    model.add(Matching::new(slots, words.iter().map(spelling).collect()));
}

fn paired_regions(model: &mut Model, grid: &Grid) {
    let pieces = grid.regions();
    let mut owners = vec![0u128; model.masks.len()];
    for (index, piece) in pieces.iter().enumerate() {
        model.distinct(model.numbers(piece));
        piece.iter().for_each(|&cell| owners[model.number(cell)] = 1 << index);
    }
    let neighbours_of = |(index, piece): (usize, &Vec<Cell>)| {
        let around = piece.iter().flat_map(|&cell| edge_neighbours(cell)).filter(|&cell| model.board.has_cell(cell));
        around.fold(0, |set, cell| set | owners[model.number(cell)]) & !(1 << index)
    };
    model.add(Halves {
        cells: model.numbers(&pieces.concat()),
        neighbours: pieces.iter().enumerate().map(neighbours_of).collect(),
        digits: digits_to((grid.size() - model.stars) as u32),
    });
}
