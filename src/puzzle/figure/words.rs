//! How a setter would refer to a figure.

use std::fmt;

use serde::Serialize;

use super::{Figure, Shape, Sort};

/// Bounds a message, whatever a label holds.
const MOST_LETTERS: usize = 24;

/// Names the figure by its look and its place: "the green line at r1c1".
impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the ")?;
        if let Some(colour) = self.colour.as_ref().filter(|_| self.shape.is_some() || self.label.is_empty()) {
            write!(f, "{} ", colour.name())?;
        }
        match (self.sort, &self.shape) {
            (Sort::Line, Some(Shape::Diagonal)) => f.write_str("diagonal"),
            (Sort::Thermo, _) => f.write_str("thermometer"),
            (Sort::Link, _) => f.write_str("line"),
            (Sort::Pointer, _) => f.write_str("arrow"),
            (Sort::Words, _) => return f.write_str("list of words"),
            (Sort::Cage, Some(Shape::Border)) => f.write_str("region"),
            (Sort::Line | Sort::Arrow | Sort::Cage | Sort::Shading, _) => self.sort.serialize(&mut *f),
            (_, Some(Shape::Other | Shape::Named(_))) => f.write_str("unfamiliar mark"),
            (_, Some(Shape::Candidates)) => f.write_str("pencil marks"),
            (_, None | Some(Shape::Sum | Shape::Slash | Shape::Backslash)) => f.write_str("clue"),
            (_, Some(shape)) => shape.serialize(&mut *f),
        }?;
        if !self.label.is_empty() {
            write!(f, " {:?}", self.label.chars().take(MOST_LETTERS).collect::<String>())?;
        }
        match (self.sort, &self.cells[..]) {
            // In reading order, or a sign would seem to point the other way.
            (Sort::Edge, [a, b]) => write!(f, " between {} and {}", a.min(b), a.max(b)),
            (Sort::Corner, [first, ..]) => write!(f, " below and right of {first}"),
            (Sort::Link, [first, .., last]) => write!(f, " that links {first} and {last}"),
            (Sort::Margin, [first, .., last]) if self.is_slanted() => {
                write!(f, " for the diagonal from {first} to {last}")
            }
            (Sort::Margin, [first, ..]) => match self.step_inwards() {
                (1, 0) => write!(f, " in the margin above {first}"),
                (-1, 0) => write!(f, " in the margin below {first}"),
                _ => write!(f, " in the margin beside {first}"),
            },
            (_, [first, ..]) => write!(f, " at {first}"),
            (_, []) => Ok(()),
        }
    }
}
