//! Equations along grey runs.

use super::meaning::{Meaning, line, shaded, union};
use super::{Kind, Traits, Used, draw_each};
use crate::puzzle::figure::arithmetic_label;
use crate::puzzle::{Cell, Constraint, Figure, Puzzle, Sort};

pub(super) static ON_THE_BUBBLE: Kind = Kind {
    name: "on_the_bubble",
    rule: "Each grey run spells a true equation, in which digits with no sign between them form one number.",
    used: Used::WithConstraint("equation"),
    draw,
    read,
    traits: Traits { is_told_by_shapes: true, ..Traits::NONE },
    ..Kind::PLAIN
};

fn draw(puzzle: &Puzzle) -> Vec<Figure> {
    draw_each(puzzle, |constraint| match constraint {
        Constraint::Equation { cells, pattern } => equation(cells, pattern),
        _ => Vec::new(),
    })
}

fn equation(cells: &[Cell], pattern: &str) -> Vec<Figure> {
    let mut figures = vec![Figure::new(Sort::Shading, cells.to_vec())];
    let signs = cells.windows(2).zip(pattern.split('_').skip(1)).filter(|(_, text)| !text.is_empty());
    figures.extend(signs.map(|(pair, text)| Figure::new(Sort::Edge, pair.to_vec()).labelled(arithmetic_label(text))));
    // A number before the first cell or after the last has no edge to stand on.
    if !pattern.starts_with('_') || !pattern.ends_with('_') {
        figures.extend(cells.first().map(|first| Figure::new(Sort::Words, []).labelled(format!("{first}:{pattern}"))));
    }
    figures
}

/// A run may be printed as a wide line or as shading, and is often seen as both.
fn read(sheet: &Puzzle) -> Vec<Meaning> {
    let sign = |between: &[Cell]| {
        let mut on_edge = sheet.figures.iter().filter(|figure| figure.sort == Sort::Edge && figure.cells == between);
        on_edge.find_map(|figure| {
            ["+", "-", "*", "/", "="].into_iter().find(|sign| arithmetic_label(sign) == figure.label)
        })
    };
    let mut runs: Vec<(Vec<Cell>, String)> = Vec::new();
    for group in sheet.figures.iter().filter_map(line).chain(sheet.figures.iter().filter_map(shaded)) {
        let cells = union(&[group]);
        let is_straight =
            cells.iter().all(|cell| cell.row == cells[0].row) || cells.iter().all(|cell| cell.col == cells[0].col);
        let pattern = cells.windows(2).fold("_".to_string(), |pattern, pair| pattern + sign(pair).unwrap_or("") + "_");
        if is_straight
            && pattern.contains('=')
            && !runs.iter().any(|(run, _)| cells.iter().all(|cell| run.contains(cell)))
        {
            runs.push((cells, pattern));
        }
    }
    let in_a_run = |cells: &[Cell]| runs.iter().any(|(run, _)| cells.iter().all(|cell| run.contains(cell)));
    let is_part = |figure: &Figure| match figure.sort {
        Sort::Edge => sign(&figure.cells).is_some() && in_a_run(&figure.cells),
        Sort::Shading => figure.cells.iter().all(|&cell| in_a_run(&[cell])),
        _ => line(figure).is_some_and(in_a_run),
    };
    let claims: Vec<_> = (0..sheet.figures.len()).filter(|&place| is_part(&sheet.figures[place])).collect();
    let constraints = runs.into_iter().map(|(cells, pattern)| Constraint::Equation { cells, pattern }).collect();
    Vec::from_iter((!claims.is_empty()).then(|| Meaning { claims, constraints, ..Meaning::default() }))
}
