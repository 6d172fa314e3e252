//! Which figures some words speak of, by the marks, colours and shapes that they name.

use super::terms::{Class, Term};
use crate::puzzle::{Colour, Figure, Shape, Sort};

/// One of the ways in which figures of one sort are told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Look {
    Colour(&'static str),
    Shape(&'static str),
    Letter(&'static str),
}

const COLOURS: [&str; 10] = ["white", "black", "grey", "red", "orange", "yellow", "green", "blue", "purple", "pink"];
const SHAPES: [(&str, Shape); 4] =
    [("circle", Shape::Circle), ("square", Shape::Square), ("diamond", Shape::Diamond), ("bar", Shape::Bar)];
const LETTERS: [&str; 2] = ["x", "v"];

impl Look {
    pub(super) fn named_by(term: &Term) -> Option<Self> {
        let find = |names: &[&'static str]| names.iter().copied().find(|name| term.is(name));
        let shapes = SHAPES.map(|(name, _)| name);
        (find(&COLOURS).map(Self::Colour)).or(find(&shapes).map(Self::Shape)).or(find(&LETTERS).map(Self::Letter))
    }

    pub fn of(figure: &Figure) -> Vec<Self> {
        let is_hollow = figure.has_body() && figure.is_empty_inside();
        let colour = if is_hollow { Some("white") } else { figure.colour.as_ref().map(Colour::name) };
        let shape = SHAPES.iter().find(|(_, shape)| figure.shape.as_ref() == Some(shape)).map(|&(name, _)| name);
        let letter = LETTERS.into_iter().find(|letter| figure.label == letter.to_uppercase());
        [colour.map(Self::Colour), shape.map(Self::Shape), letter.map(Self::Letter)].into_iter().flatten().collect()
    }

    /// Gives a figure this look.
    pub fn put_on(self, figure: &mut Figure) {
        match self {
            Self::Colour(name) => figure.colour = Some(name.into()),
            Self::Shape(name) => figure.shape = SHAPES.into_iter().find(|own| own.0 == name).map(|(_, shape)| shape),
            Self::Letter(name) => figure.label = name.to_uppercase(),
        }
    }

    pub(super) fn is_rival_of(self, other: Self) -> bool {
        self != other && std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Scope {
    marks: Vec<String>,
    pub(super) looks: Vec<Look>,
}

impl Scope {
    pub(super) fn of(terms: &[Term]) -> Self {
        // A square is as often a cell, and an X or a V a number or a direction.
        let marks = terms.iter().filter(|term| term.class == Class::Mark && !term.is("square x v"));
        let looks = terms.iter().filter_map(Look::named_by).collect();
        Self { marks: marks.map(|term| term.name.clone()).collect(), looks }
    }

    pub fn looks(&self) -> &[Look] {
        &self.looks
    }

    pub fn names_marks(&self) -> bool {
        !self.marks.is_empty()
    }

    /// A remark on "Xs and Vs" is none on dots, nor one on "dots" on them.
    pub fn may_concern(&self, is_lettered: bool) -> bool {
        let names_letters = self.looks.iter().any(|look| matches!(look, Look::Letter(_)));
        match is_lettered {
            true => names_letters || !self.marks.iter().any(|mark| mark == "dot"),
            false => !names_letters || self.names_marks(),
        }
    }

    /// Whether it names no mark, or one that figures of this sort may be called.
    pub fn admits(&self, sort: Sort) -> bool {
        self.marks.is_empty() || self.marks.iter().any(|mark| may_be_called(sort, mark))
    }

    /// A look that it names rules out the figures that lack it only by contrast: if a figure beside them has it, or
    /// if other words name theirs. So green lines are still found on a page that is printed in grey.
    pub fn speaks_of(&self, sort: Sort, looks: &[Look], printed_beside: &[Look], named_elsewhere: &[Look]) -> bool {
        let is_ruled_out = |own: &Look| {
            let mut rivals = self.looks.iter().filter(|named| named.is_rival_of(*own));
            !self.looks.contains(own)
                && rivals.any(|named| printed_beside.contains(named) || named_elsewhere.contains(own))
        };
        self.admits(sort) && !looks.iter().any(is_ruled_out)
    }
}

fn may_be_called(sort: Sort, mark: &str) -> bool {
    let names = match sort {
        Sort::Line => "line shade bar thermo",
        Sort::Link => "line circle diamond thermo",
        Sort::Thermo => "line thermo circle",
        Sort::Arrow => "line arrow circle",
        Sort::Cage => "cage line shade",
        Sort::Shading => "shade cage line",
        Sort::Cell => "shade circle diamond cross sign arrow pencil bar line",
        Sort::Pointer => "arrow shade sign",
        Sort::Edge => "circle diamond bar sign cross arrow line",
        Sort::Corner => "circle diamond sign cross arrow line",
        Sort::Margin => "outside arrow sign",
        Sort::Words => return true,
    };
    names.split(' ').any(|name| name == mark)
}
