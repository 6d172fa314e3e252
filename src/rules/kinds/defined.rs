//! Kinds that are rule files. How they are read follows from their sort of figure.

use std::cell::LazyCell;
use std::sync::Arc;

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::meaning::{Meaning, Need};
use crate::puzzle::formula::Name;
use crate::puzzle::rule::Rule;
use crate::puzzle::{Cell, Clue, Colour, Constraint, Figure, Puzzle, Shape, Sort};

/// The log odds in favour of figures that have the rule's usual look.
const USUAL_LOOK: f32 = 0.5;
/// The log odds against figures of another sort, or whose colours are ignored.
const OTHER_LOOK: f32 = 0.4;
/// The same against a rule about labels, on figures that have none.
const NO_LABELS: f32 = 2.0;
/// The log odds in favour of all marks being given, which is stricter.
const ALL_GIVEN: f32 = 1.0;

/// One meaning for each cluster of like figures, since one of another colour or shape may have another rule, and one
/// for them all.
pub(super) fn read(rule: &Arc<Rule>, sheet: &Puzzle) -> Vec<Meaning> {
    let parameters = LazyCell::new(|| rule.parameters_in(sheet.rules_text.as_deref()));
    let stated = |mut clue: Clue| {
        clue.parameters.values_mut().zip(parameters.values()).for_each(|(usual, &stated)| *usual = stated);
        Constraint::from(clue)
    };
    let Some(sort) = rule.subject().sort() else {
        return vec![Meaning::unmarked(vec![stated(Clue::on(rule, []))], Need::OnRequest)];
    };
    let meaning = |claims: &[usize]| {
        let figures = claims.iter().flat_map(|&place| as_figures_of(sort, &sheet.figures[place]));
        let mut constraints = Vec::with_capacity(claims.len() + 1);
        constraints.extend(figures.map(|figure| stated(Clue::new(rule, figure))));
        Meaning { claims: claims.to_vec(), constraints, ..Meaning::default() }
    };
    let of_sorts = |sorts: &[Sort]| {
        sheet.figures.iter().positions(|figure| sorts.contains(&figure.sort) && suits(rule, figure)).collect_vec()
    };
    let suited = of_sorts(&[sort, if sort == Sort::Cell { Sort::Shading } else { sort }]);
    let look =
        |place: usize| (sheet.figures[place].colour.as_ref().map(|colour| colour.name()), &sheet.figures[place].shape);
    let usual = &rule.fields.look;
    let of_cluster = |cluster @ (colour, shape): (Option<&str>, &Option<Shape>)| {
        let has_colour = colour.is_some() && colour == usual.colour.as_ref().map(|colour| colour.name());
        let likeness = u8::from(has_colour) + u8::from(shape.is_some() && *shape == usual.shape);
        meaning(&suited.iter().copied().filter(|&place| look(place) == cluster).collect_vec())
            .costing(-USUAL_LOOK * f32::from(likeness))
    };
    let mut meanings = suited.iter().map(|&place| look(place)).unique().map(of_cluster).collect_vec();
    let cost = meanings.iter().map(|meaning| meaning.cost).fold(0.0, f32::min);
    if meanings.len() > 1 {
        meanings.push(meaning(&suited).costing(cost));
        // A formula compares only figures of one colour, and a setter may colour them just to tell them apart.
        let in_one_colour = || in_one_colour(meaning(&suited)).costing(cost + OTHER_LOOK).by_words();
        meanings.extend(rule.holds.reads(Name::Figures).then(in_one_colour));
    }
    if rule.unmarked.is_some() && !suited.is_empty() {
        let mut all = meaning(&suited).costing(cost - ALL_GIVEN);
        all.constraints.push(stated(Clue::all_given(rule)));
        meanings.push(all);
    }
    // One setter outlines an area where another shades it.
    let areas = match sort {
        Sort::Cage if !rule.reads_labels() => of_sorts(&[Sort::Shading]),
        Sort::Shading => of_sorts(&[Sort::Cage]),
        _ => Vec::new(),
    };
    meanings.extend((!areas.is_empty()).then(|| meaning(&areas).costing(OTHER_LOOK).by_words()));
    if let Some((claims, links)) = (sort == Sort::Link).then(|| links_through_shapes(sheet)).flatten() {
        let constraints = links.into_iter().map(|link| stated(Clue::new(rule, link))).collect();
        meanings.push(Meaning { claims, constraints, ..Meaning::default() });
    }
    if meanings.is_empty() {
        return meanings;
    }
    // If the text names some of the rule's labels, and the figures have only others, they were misread.
    let named = named_labels(rule, sheet.rules_text.as_deref().unwrap_or_default());
    let is_named = |&place: &usize| named.iter().any(|label| sheet.figures[place].label.eq_ignore_ascii_case(label));
    meanings.retain(|meaning| named.is_empty() || meaning.claims.iter().any(is_named));
    for meaning in &mut meanings {
        let is_unlabelled = meaning.claims.iter().all(|&place| sheet.figures[place].label.is_empty());
        meaning.cost += if is_unlabelled && rule.reads_labels() { NO_LABELS } else { 0.0 };
    }
    meanings
}

/// The labels in capitals that stand both in the rule's formula and in a text.
fn named_labels<'a>(rule: &'a Rule, text: &str) -> Vec<&'a str> {
    let quoted = rule.holds.text.split('\'').skip(1).step_by(2);
    let is_in_text = |label: &&str| text.split(|letter: char| !letter.is_alphanumeric()).contains(label);
    quoted.filter(|label| label.starts_with(char::is_uppercase)).filter(is_in_text).collect()
}

/// Whether the rule leaves nothing about a figure unread.
fn suits(rule: &Rule, figure: &Figure) -> bool {
    let look = &rule.fields.look;
    let is_label_known = figure.label.is_empty() || figure.label == look.label;
    let is_pencilled = |shape: &Option<Shape>| *shape == Some(Shape::Candidates);
    (is_label_known || rule.reads_labels() || figure.sort == Sort::Pointer || figure.is_pointing_sign())
        && figure.places.is_empty()
        && (figure.circle.is_empty() || rule.holds.reads(Name::Circle))
        && !figure.decoration
        && match (is_pencilled(&figure.shape), is_pencilled(&look.shape)) {
            (true, false) => !rule.is_built_in() && look.shape.is_none(),
            (false, true) => !figure.label.is_empty() && figure.shape.is_none(),
            _ => true,
        }
}

fn in_one_colour(mut meaning: Meaning) -> Meaning {
    for constraint in &mut meaning.constraints {
        if let Constraint::Defined(clue) = constraint {
            clue.figure.colour = None;
        }
    }
    meaning
}

/// Lines that run on through shapes, cut into a link between each two, with the places of the lines and the shapes.
fn links_through_shapes(sheet: &Puzzle) -> Option<(Vec<usize>, Vec<Figure>)> {
    let is_shape = |figure: &Figure| figure.sort == Sort::Cell && figure.has_body() && figure.label.is_empty();
    let shape_at = |cell: Cell| sheet.figures.iter().position(|figure| is_shape(figure) && figure.cells == [cell]);
    let (mut claims, mut links) = (Vec::new(), Vec::new());
    for (place, line) in sheet.figures.iter().enumerate().filter(|(_, figure)| figure.is(Sort::Line, None)) {
        let stops = line.cells.iter().enumerate().filter_map(|(at, &cell)| Some((at, shape_at(cell)?))).collect_vec();
        if stops.len() > 1 && stops[0].0 == 0 && stops[stops.len() - 1].0 + 1 == line.cells.len() {
            claims.extend(stops.iter().map(|&(_, shape)| shape).chain([place]));
            links.extend(stops.iter().tuple_windows().map(|(&(from, shape), &(to, _))| Figure {
                sort: Sort::Link,
                cells: line.cells[from..=to].to_vec(),
                shape: sheet.figures[shape].shape.clone(),
                ..line.without_foreign_fields()
            }));
        }
    }
    (!links.is_empty()).then(|| (claims.into_iter().sorted().dedup().collect(), links))
}

/// Formulas know colours by their plain names, and a rule of single cells takes shading cell by cell.
pub(super) fn as_figures_of(sort: Sort, figure: &Figure) -> SmallVec<[Figure; 1]> {
    let colour = figure.colour.as_ref().map(Colour::plain);
    let whole = Figure { sort, colour, ..figure.without_foreign_fields() };
    match sort {
        Sort::Cell if figure.cells.len() != 1 => {
            figure.cells.iter().map(|&cell| Figure { cells: vec![cell], ..whole.clone() }).collect()
        }
        _ => smallvec![whole],
    }
}
