//! Takes the closed shapes off a sheet: dots, bars, circles, bulbs and their like.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::piece::{Piece, gap, off_line};
use super::sheet::{Sheet, WHITE, centre, is_alike, spot_at};
use crate::input::artwork::Rgb;
use crate::input::geometry::{Point, Rect};
use crate::puzzle::Shape;
use crate::puzzle::transcript::{Form, Look, Mark, Site, Spot};

/// How far the middle of a mark may lie from that of its site.
pub(super) const OFF_SITE: f32 = 0.13;

pub(super) struct Body {
    pub shape: Shape,
    pub bounds: Rect,
    /// `None` if it is white or empty.
    pub fill: Option<Rgb>,
    pub rim: Option<Rgb>,
    /// The place of its path in the order of painting.
    layer: usize,
}

impl Body {
    pub fn width(&self) -> f32 {
        self.bounds.size().x.min(self.bounds.size().y)
    }

    /// The cells in it, if it is a pill or a circle in the middle of one.
    pub fn spots(&self) -> Vec<Spot> {
        let Rect { min, max } = self.bounds.grown(-self.width() / 2.0);
        let [first, last] = [min, max].map(spot_at);
        let spots = (first.row..=last.row).cartesian_product(first.col..=last.col);
        spots.filter(|_| min.distance(centre(first)) < OFF_SITE).map(|(row, col)| Spot::new(row, col)).collect()
    }

    pub fn mark(&self, site: Site) -> Mark {
        match (site, &self.shape, self.fill) {
            (Site::Shape(_), Shape::Circle, None) => Mark::Ring,
            (Site::Shape(_), Shape::Circle, _) => Mark::Disc,
            (Site::Shape(_), Shape::Square, _) => Mark::Square,
            (Site::Edge(_), Shape::Circle, None) => Mark::WhiteDot,
            (Site::Edge(_), Shape::Circle, _) => Mark::BlackDot,
            (Site::Edge(_), Shape::Bar, _) => Mark::Bar,
            _ => Mark::Strange,
        }
    }

    pub fn look(&self) -> Look {
        Look {
            colour: self.fill.or(self.rim).unwrap_or(WHITE),
            width: matches!(self.shape, Shape::Circle | Shape::Square).then(|| self.width()),
            is_hollow: self.fill.is_none(),
            form: Some(Form::Shape(self.shape.clone())),
        }
    }
}

/// The middle of a cell, of an inner edge or an inner corner that a point lies within `reach` of.
pub(super) fn site_near(point: Point, reach: f32, size: usize) -> Option<Site> {
    let snapped = Point::new((2.0 * point.x).round(), (2.0 * point.y).round()) * 0.5;
    let [first, last] = [-0.25, 0.25].map(|by| spot_at(snapped + Point::new(by, by)));
    let is_inner = first.row.min(first.col) >= 0 && last.row.max(last.col) < size as i32;
    (is_inner && snapped.distance(point) < reach).then_some(match (first.row == last.row, first.col == last.col) {
        (true, true) => Site::Shape(first),
        (false, false) => Site::Corner(first),
        _ => Site::Edge([first, last]),
    })
}

/// `grounds` has the colour of each cell. A shape that does not show on it only clears the way for a label.
pub(super) fn take_bodies(sheet: &mut Sheet, grounds: &BTreeMap<Spot, Rgb>) -> Vec<Body> {
    let mut bodies: Vec<Body> = Vec::new();
    let words = &sheet.words;
    sheet.pieces.retain(|piece| {
        let fill = piece.fill.map(|fill| if piece.is_hole { WHITE } else { fill.colour });
        let is_blank = |colour: &Rgb| {
            let ground = grounds.get(&spot_at(piece.centre())).copied().unwrap_or(WHITE);
            is_alike(*colour, ground)
                || (is_alike(*colour, WHITE) && words.iter().any(|word| gap(word.bounds, piece.bounds) < 0.0))
        };
        let rim = piece.stroke.map(|stroke| stroke.colour).filter(|colour| !is_blank(colour));
        let Some(body) = body_of(piece) else { return fill.iter().chain(&rim).any(|colour| !is_blank(colour)) };
        // A rim and an inside are painted one after the other.
        let is_under = |other: &&mut Body| {
            let shrunk = other.width() - body.width();
            other.shape == body.shape
                && (shrunk.abs() < 0.005 || (other.fill != fill) && other.layer + 1 >= body.layer)
                && other.bounds.centre().distance(body.bounds.centre()) < 0.03
                && (-0.12..0.25).contains(&shrunk)
        };
        match bodies.iter_mut().rfind(is_under) {
            Some(under) => {
                (under.fill, under.rim) =
                    (fill.or(under.fill), rim.or(under.rim).or(under.fill.filter(|_| under.fill != fill)))
            }
            None if rim.is_none() && fill.is_none_or(|colour| is_blank(&colour)) => {}
            None if piece.is_closed && piece.breadth() > 0.02 => bodies.push(Body { fill, rim, ..body }),
            None => bodies.push(Body { fill: rim, ..body }),
        }
        false
    });
    bodies.iter_mut().for_each(|body| body.fill = body.fill.filter(|&colour| !is_alike(colour, WHITE)));
    bodies
}

/// With no colours.
fn body_of(piece: &Piece) -> Option<Body> {
    let pen = piece.stroke.map_or(0.0, |stroke| stroke.width);
    let (middle, is_straight) = (piece.centre(), piece.breadth() < 0.02);
    let [is_on_edge, is_on_site] = [
        off_line(middle.x).min(off_line(middle.y)) < 0.05,
        [middle.x, middle.y].iter().all(|at| off_line(2.0 * at) < 2.0 * OFF_SITE),
    ];
    let along_edge =
        is_on_edge && is_on_site && off_line(middle.x).max(off_line(middle.y)) > 0.4 && piece.extent() < 1.0;
    let shape = match piece.is_closed {
        _ if piece.extent() < 0.02 && pen > 0.1 => Shape::Circle,
        _ if is_straight
            && along_edge
            && pen > 0.07
            && piece.points.iter().all(|end| off_line(end.x).min(off_line(end.y)) < 0.2) =>
        {
            Shape::Bar
        }
        // The stroke of a pill is as wide as a cell's circle.
        _ if is_straight && pen > 0.6 && piece.extent() < 2.1 => Shape::Circle,
        true if piece.breadth() > 0.04 && piece.breadth() < 1.05 => outline_of(piece, along_edge)?,
        _ => return None,
    };
    let is_pill = shape == Shape::Circle && piece.extent() < 3.1;
    let bounds = if is_straight { piece.bounds.grown(pen / 2.0) } else { piece.bounds };
    // A triangle's middle is not that of its bounds, and one that is off its site may be an arrowhead.
    let fits = (piece.extent() < 1.05 || is_pill) && (is_on_site || matches!(shape, Shape::Circle | Shape::Square));
    fits.then_some(Body { shape, bounds, fill: None, rim: None, layer: piece.layer })
}

fn outline_of(piece: &Piece, is_along_edge: bool) -> Option<Shape> {
    let size = piece.bounds.size();
    let (share, is_long) = (piece.area().abs() / (size.x * size.y), piece.extent() > 1.8 * piece.breadth());
    let corners = piece.corners();
    let is_regular = || {
        let radii = corners.iter().map(|corner| corner.distance(piece.centre()));
        radii.minmax().into_option().is_some_and(|(least, most)| most < 1.15 * least)
    };
    // An arrow may have ten corners too.
    let has_even_points = || {
        let middle = corners.iter().fold(Point::default(), |sum, &corner| sum + corner) * 0.1;
        let radii = corners.iter().map(|corner| corner.distance(middle)).sorted_by(f32::total_cmp).collect_vec();
        radii[9] < 1.15 * radii[5]
    };
    Some(match corners.len() {
        0 | 4 if is_long && is_along_edge && share > 0.85 => Shape::Bar,
        0 if (0.72..0.84).contains(&share) || (is_long && share > 0.8) => Shape::Circle,
        0 | 4 if share > 0.84 => Shape::Square,
        4 if is_regular() => Shape::Diamond,
        6 if is_regular() => Shape::Hexagon,
        10 if share < 0.55 && has_even_points() => Shape::Star,
        12.. if is_regular() => Shape::Circle,
        _ => return None,
    })
}
