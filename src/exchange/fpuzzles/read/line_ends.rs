//! Joins drawn lines with the shapes at their ends, into thermometers, arrows and links.

use std::collections::{BTreeSet, HashMap};

use crate::exchange::fpuzzles::{ARROWHEAD, angle_of};
use crate::puzzle::{Cell, Figure, Shape, Sort};

/// Several lines may share a bulb or a circle. A shape with a label, or one that no line could draw, stays apart.
pub(super) fn joined(mut figures: Vec<Figure>) -> Vec<Figure> {
    let in_cells =
        figures.iter().enumerate().filter(|(_, figure)| figure.sort == Sort::Cell && figure.places.is_empty());
    let heads = in_cells.clone().filter(|(_, figure)| figure.label == ARROWHEAD);
    let heads: HashMap<_, _> =
        heads.map(|(place, head)| ((head.cells[0], head.angle.unwrap_or(0.0) as i32), place)).collect();
    let shapes = in_cells.filter(|(_, figure)| {
        matches!(figure.shape, Some(Shape::Circle | Shape::Diamond))
            && figure.label.is_empty()
            && figure.height.is_none()
    });
    let shapes: HashMap<Cell, usize> = shapes.map(|(place, shape)| (shape.cells[0], place)).collect();
    let mut used = BTreeSet::<usize>::new();
    for index in 0..figures.len() {
        let line = &figures[index];
        let (true, [first, .., last]) = (line.is(Sort::Line, None), &line.cells[..]) else { continue };
        let [start, end] = [first, last].map(|cell| shapes.get(cell).map(|&place| (place, &figures[place])));
        let is_ring = |(_, shape): &(usize, &Figure)| shape.is_empty_inside();
        let is_bulb = |(_, shape): &(usize, &Figure)| shape.shape == Some(Shape::Circle) && shape.colour == line.colour;
        let are_twins = |(a, b): (&Figure, &Figure)| *a == Figure { cells: a.cells.clone(), ..b.clone() };
        let head = heads.get(&(*last, angle_of(line.cells[line.cells.len() - 2].step_towards(*last))));
        used.extend(head);
        let (sort, ends) = match (start.filter(is_ring), end.filter(is_ring)) {
            (start, _) if head.is_some() => (Sort::Arrow, Vec::from_iter(start)),
            (Some(start), Some(end)) if first != last && are_twins((start.1, end.1)) => (Sort::Link, vec![start, end]),
            _ if first != last && start.filter(is_bulb).is_some() && end.filter(is_bulb).is_none() => {
                (Sort::Thermo, Vec::from_iter(start))
            }
            _ => continue,
        };
        used.extend(ends.iter().map(|(place, _)| *place));
        let mut figure = Figure { sort, ..line.clone() };
        if let Some((_, end)) = ends.first() {
            figure.shape = end.shape.clone().filter(|_| sort != Sort::Thermo);
            figure.outline = end.outline.clone().filter(|outline| Some(outline) != line.colour.as_ref());
            figure.height = end.width;
        }
        figures[index] = figure;
    }
    figures.into_iter().enumerate().filter(|(place, _)| !used.contains(place)).map(|(_, figure)| figure).collect()
}
