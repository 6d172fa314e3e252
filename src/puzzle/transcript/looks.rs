//! The colours, widths and forms of figures, from those that were measured at their sites.

use super::{Drawing, Site, Spot, paths::ordered};
use crate::puzzle::figure::arrow_towards;
use crate::puzzle::{Colour, Figure, Shape, Sort};

/// Two inks are one if no channel differs by more than this, out of 255, once their greys are taken away.
const SAME_HUE: i32 = 28;
/// Light and blur change an ink's darkness more than its hue.
const SAME_DARKNESS: i32 = 45;
/// Lines whose hues differ by more than this are not one line.
const OTHER_HUE: i32 = 70;

/// What was measured at one site.
#[derive(Clone, Debug, Default)]
pub(crate) struct Look {
    /// As on white paper.
    pub colour: [u8; 3],
    /// In cell widths: how thick a line is, or how wide a shape.
    pub width: Option<f32>,
    pub is_hollow: bool,
    pub form: Option<Form>,
}

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Shape(Shape),
    /// An arrow that points so many rows down and columns right.
    Pointer(isize, isize),
}

impl Look {
    pub(super) fn is_other_ink_than(&self, other: &Self) -> bool {
        hue_gap(self.colour, other.colour) > OTHER_HUE
    }
}

/// Gives each figure its look. One press printed them all, so figures of one sort in like ink get the very same one.
pub(super) fn apply(drawing: &Drawing, figures: &mut [Figure]) {
    let mut clusters: Vec<Vec<(usize, Look)>> = Vec::new();
    for (index, figure) in figures.iter().enumerate() {
        let seen: Vec<&Look> = sites(figure).iter().filter_map(|site| drawing.looks.get(site)).collect();
        let Some(look) = typical(&seen) else { continue };
        let is_alike = |(other, first): &(usize, Look)| {
            (figures[*other].sort, &figures[*other].shape, first.is_hollow)
                == (figure.sort, &figure.shape, look.is_hollow)
                && hue_gap(first.colour, look.colour) <= SAME_HUE
                && (grey(first.colour) - grey(look.colour)).abs() <= SAME_DARKNESS
                && first.width.zip(look.width).is_none_or(|(a, b)| a.max(b) < 1.6 * a.min(b))
        };
        match clusters.iter_mut().find(|cluster| is_alike(&cluster[0])) {
            Some(cluster) => cluster.push((index, look)),
            None => clusters.push(vec![(index, look)]),
        }
    }
    for cluster in clusters {
        let shared = typical(&cluster.iter().map(|(_, look)| look).collect::<Vec<_>>()).unwrap_or_default();
        for (index, own) in cluster {
            dress(&mut figures[index], Look { form: own.form, ..shared.clone() }, drawing);
        }
    }
}

fn dress(figure: &mut Figure, Look { colour, width, is_hollow, form }: Look, drawing: &Drawing) {
    // Circles and squares are marks, whose rivals the solver weighs. A form names the rest, and the shape round a label.
    let is_news = |form: &Form| match (figure.sort, &figure.shape) {
        (_, Some(Shape::Other)) => true,
        (Sort::Cell, _) => !matches!(form, Form::Shape(Shape::Circle | Shape::Square)),
        (_, shape) => shape.is_none() && !figure.is_path(),
    };
    match form.filter(is_news) {
        Some(Form::Shape(shape)) => figure.shape = Some(shape),
        Some(Form::Pointer(down, right)) if figure.sort == Sort::Cell => {
            *figure = Figure::pointer(figure.cells[0], (down, right), drawing.rows, drawing.cols);
        }
        Some(Form::Pointer(down, right)) if figure.label.is_empty() => {
            (figure.shape, figure.label) = (None, arrow_towards((down, right)));
        }
        _ => {}
    }
    if !figure.label.is_empty() && !figure.has_body() && !matches!(figure.sort, Sort::Pointer | Sort::Cage) {
        return;
    }
    if is_hollow && matches!(figure.sort, Sort::Edge | Sort::Corner) {
        figure.colour = Some("white".into());
    }
    let ink =
        if is_hollow && figure.has_body() && !figure.is_path() { &mut figure.outline } else { &mut figure.colour };
    *ink = Some(Colour::from(colour));
    figure.width =
        width.filter(|_| figure.sort != Sort::Pointer).map(|width| (f64::from(width) * 100.0).round() / 100.0);
}

fn sites(figure: &Figure) -> Vec<Site> {
    let spots: Vec<Spot> = figure.cells.iter().map(|&cell| cell.into()).collect();
    match (figure.sort, &spots[..]) {
        _ if figure.is_path() => spots.windows(2).map(|step| Site::Link(ordered(step[0], step[1]))).collect(),
        (Sort::Shading, _) => spots.into_iter().map(Site::Shade).collect(),
        (Sort::Cage, _) => spots.into_iter().map(Site::Caged).collect(),
        (Sort::Cell, &[spot]) if figure.label.is_empty() => vec![Site::Shape(spot), Site::Digit(spot)],
        (Sort::Edge, &[first, second]) => vec![Site::Edge(ordered(first, second))],
        (Sort::Corner, &[spot, ..]) => vec![Site::Corner(spot)],
        (Sort::Margin, _) => {
            Vec::from_iter(figure.drawn_at().first().map(|&[row, col]| Site::Margin(Spot::new(row - 1, col - 1))))
        }
        _ => Vec::new(),
    }
}

/// The median colour and width, with the rest as in the first.
fn typical(looks: &[&Look]) -> Option<Look> {
    let first = Look::clone(looks.first()?);
    let median = |mut values: Vec<f32>| {
        values.sort_by(f32::total_cmp);
        values.get(values.len() / 2).copied()
    };
    let channel = |i: usize| median(looks.iter().map(|look| look.colour[i].into()).collect()).unwrap_or(0.0) as u8;
    Some(Look {
        colour: [0, 1, 2].map(channel),
        width: median(looks.iter().filter_map(|look| look.width).collect()),
        ..first
    })
}

fn grey(colour: [u8; 3]) -> i32 {
    colour.into_iter().map(i32::from).sum::<i32>() / 3
}

fn hue_gap(first: [u8; 3], second: [u8; 3]) -> i32 {
    let tint = |colour: [u8; 3], i: usize| i32::from(colour[i]) - grey(colour);
    (0..3).map(|i| (tint(first, i) - tint(second, i)).abs()).max().unwrap_or(0)
}
