//! Takes the lines between cell centres off a sheet, with their bulbs, circles and arrowheads.

use std::cmp::Ordering;

use itertools::Itertools;

use super::piece::{Piece, nearest, off_line};
use super::shapes::Body;
use super::sheet::{Sheet, centre, is_alike, spot_at};
use crate::input::artwork::Stroke;
use crate::input::geometry::Point;
use crate::puzzle::transcript::{Drawing, Spot};
use crate::puzzle::{Colour, Figure, Shape, Sort};

/// A line visits each centre that it comes this near to. A rounded bend stays about 0.2 away.
const VISIT: f32 = 0.27;
/// A thermometer is wider than this, and an arrow thinner.
const WIDE: f32 = 0.14;
/// No arrowhead is larger.
const HEAD: f32 = 0.62;

#[derive(Clone)]
struct Line {
    spots: Vec<Spot>,
    pen: Stroke,
    /// Whether there is an arrowhead at its first end and at its last.
    heads: [bool; 2],
    /// Whether it was drawn in single straight strokes.
    is_pieced: bool,
    is_diagonal: bool,
}

/// The shapes that become a part of a figure are taken out of `bodies`.
pub(super) fn take_lines(sheet: &mut Sheet, bodies: &mut Vec<Body>, drawing: &Drawing) -> Vec<Figure> {
    let mut found = Vec::new();
    sheet.pieces.retain(|piece| line_of(piece, drawing).map(|line| found.push((line, piece.ends()))).is_none());
    let mut lines: Vec<Line> = Vec::new();
    let mut heads = Vec::new();
    for (line, ends) in found {
        let at_end = |end: Point| sheet.pieces.iter().positions(move |piece| is_head(piece, end, line.pen));
        heads.extend(ends.into_iter().flat_map(at_end));
        lines.push(Line { heads: ends.map(|end| at_end(end).next().is_some()), ..line });
    }
    heads.into_iter().sorted().rev().dedup().for_each(|place| drop(sheet.pieces.remove(place)));
    let ends = Ends { bodies };
    let lines = joined(lines, &ends).into_iter().flat_map(|line| ends.split(line)).map(|line| ends.directed(line));
    let mut lines: Vec<Line> = lines.collect();
    graft(&mut lines, &ends);
    let (figures, used): (Vec<_>, Vec<_>) = lines.iter().map(|line| ends.figure(line, drawing)).unzip();
    used.into_iter().flatten().sorted().rev().dedup().for_each(|place| drop(bodies.remove(place)));
    figures.into_iter().sorted_by(|a, b| (a.sort, &a.cells).cmp(&(b.sort, &b.cells))).dedup().collect()
}

fn line_of(piece: &Piece, drawing: &Drawing) -> Option<Line> {
    let pen = piece.stroke.filter(|_| piece.fill.is_none() && !(piece.is_closed && piece.extent() < 0.95))?;
    let mut spots: Vec<Spot> = piece.steps().flat_map(|step| visits(step, drawing)).collect();
    // A line stops short of its last centre at a circle's rim or an arrowhead.
    let [first, last] = piece.ends();
    let stop = |end: Point, before: Point| {
        let spot = spot_at(end + (end - before) * (0.08 / end.distance(before)));
        Some(spot).filter(|&spot| drawing.has_cell(spot) && end.distance(centre(spot)) < 0.62)
    };
    if let (false, [_, second, ..], [.., last_but_one, _]) = (piece.is_closed, &piece.points[..], &piece.points[..]) {
        spots.splice(0..0, stop(first, *second));
        spots.extend(stop(last, *last_but_one));
    }
    spots.dedup();
    let side = drawing.rows as f32;
    let is_frame_corner = |end: Point| [end.x, end.y].iter().all(|at| at.abs().min((at - side).abs()) < 0.1);
    let is_diagonal = is_frame_corner(first) && is_frame_corner(last) && spots.len() == drawing.rows;
    let is_on_route = |&point: &Point| {
        let mut route = spots.iter().map(|&spot| centre(spot)).tuple_windows();
        route.any(|(from, to)| nearest(point, [from.towards(to, -0.3), from.towards(to, 1.3)]).1 < VISIT)
    };
    let is_line = spots.iter().filter(|&&spot| drawing.has_cell(spot)).count() > 1
        && (is_diagonal || piece.points.iter().all(is_on_route));
    is_line.then_some(Line { spots, pen, heads: [false; 2], is_pieced: piece.points.len() == 2, is_diagonal })
}

/// The spots that a straight step visits, in order.
fn visits(step: [Point; 2], drawing: &Drawing) -> Vec<Spot> {
    // A knight's move passes two other centres at 0.45, and a diagonal that is drawn a little aside passes none.
    let near = Spot::all(drawing.rows, drawing.cols, 1).map(|spot| (nearest(centre(spot), step), spot));
    let near = near.filter(|((_, distance), _)| *distance < VISIT);
    near.sorted_by(|a, b| a.0.0.total_cmp(&b.0.0)).map(|(_, spot)| spot).collect()
}

fn is_head(piece: &Piece, end: Point, pen: Stroke) -> bool {
    let mut colours = piece.fill.map(|fill| fill.colour).into_iter().chain(piece.stroke.map(|stroke| stroke.colour));
    let is_on_line = off_line(piece.centre().x).min(off_line(piece.centre().y)) < 0.04;
    piece.extent() < HEAD
        && piece.bounds.grown(0.06).contains(end)
        && !is_on_line
        && colours.any(|colour| is_alike(colour, pen.colour))
}

/// Single strokes of one pen go on from each other where just two of them end.
fn joined(mut lines: Vec<Line>, ends: &Ends<'_>) -> Vec<Line> {
    let ending = |lines: &[Line], spot: Spot, pen: Stroke| -> Vec<usize> {
        lines.iter().positions(|line| line.pen == pen && line.ends().contains(&spot)).collect()
    };
    let joints: Vec<(Spot, Stroke)> = lines.iter().flat_map(|line| line.ends().map(|end| (end, line.pen))).collect();
    for (spot, pen) in joints {
        let [first, second] = ending(&lines, spot, pen)[..] else { continue };
        let [before, after] = [first, second].map(|place| lines[place].clone());
        let (before, after) = (before.starting_at(spot).reversed(), after.starting_at(spot));
        let is_open = |line: &Line| line.is_pieced && !line.is_diagonal;
        let are_both_stems = ends.start_of(&before).is_some() && ends.start_of(&after.clone().reversed()).is_some();
        let is_stopped = before.heads[1]
            || after.heads[0]
            || ends.start_of(&after).is_some()
            || (are_both_stems && pen.width > WIDE);
        if is_open(&before) && is_open(&after) && !is_stopped {
            let spots = [&before.spots[..], &after.spots[1..]].concat();
            lines[first] = Line { spots, heads: [before.heads[0], after.heads[1]], ..before };
            lines.remove(second);
        }
    }
    lines
}

/// A branch that sets out from a thermometer or an arrow starts where that does.
fn graft(lines: &mut [Line], ends: &Ends<'_>) {
    for _ in 0..3 {
        for place in 0..lines.len() {
            let branch = lines[place].clone();
            if ends.start_of(&branch).is_some() || branch.is_diagonal {
                continue;
            }
            let trunks = lines.iter().filter(|trunk| trunk.pen == branch.pen && ends.start_of(trunk).is_some());
            let ways = [branch.clone(), branch.clone().reversed()].into_iter().filter(|way| !way.heads[0]);
            let grafted = ways.cartesian_product(trunks).find_map(|(way, trunk)| {
                let fork = trunk.spots.iter().position(|&spot| spot == way.spots[0])?;
                let is_stem =
                    way.heads[1] || ends.start_of(trunk).is_some_and(|place| ends.bodies[place].fill.is_some());
                is_stem.then(|| Line { spots: [&trunk.spots[..fork], &way.spots].concat(), ..way })
            });
            grafted.into_iter().for_each(|grafted| lines[place] = grafted);
        }
    }
}

impl Line {
    fn ends(&self) -> [Spot; 2] {
        [self.spots[0], self.spots[self.spots.len() - 1]]
    }

    fn reversed(mut self) -> Self {
        self.spots.reverse();
        self.heads.reverse();
        self
    }

    fn starting_at(self, spot: Spot) -> Self {
        if self.spots[0] == spot { self } else { self.reversed() }
    }
}

/// The shapes that lines may start at.
struct Ends<'a> {
    bodies: &'a [Body],
}

impl Ends<'_> {
    /// The place of the ring, bulb or diamond from which a line would set out at a spot.
    fn at(&self, spot: Spot, line: &Line) -> Option<usize> {
        let suits = |body: &Body| match (&body.shape, body.fill) {
            (Shape::Circle, Some(fill)) => {
                line.heads != [false; 2] || fill.iter().zip(line.pen.colour).all(|(a, b)| a.abs_diff(b) < 40)
            }
            (Shape::Circle | Shape::Diamond, _) => true,
            _ => false,
        };
        let is_wider = |body: &Body| body.width() > line.pen.width.max(0.3) + 0.02;
        let is_here = |body: &Body| !line.is_diagonal && body.spots().contains(&spot) && is_wider(body) && suits(body);
        // A bulb may lie on a grey circle that means something else, or under a ring.
        let fit =
            |&place: &usize| (self.bodies[place].fill.is_some() == (line.pen.width > WIDE), self.bodies[place].width());
        self.bodies.iter().positions(is_here).max_by(|a, b| fit(a).partial_cmp(&fit(b)).unwrap_or(Ordering::Equal))
    }

    /// Whether two shapes are the like ends of one line.
    fn are_twins(&self, places: [usize; 2]) -> bool {
        let [first, second] = places.map(|place| &self.bodies[place]);
        first.shape == second.shape && first.fill == second.fill && (first.width() - second.width()).abs() < 0.005
    }

    fn start_of(&self, line: &Line) -> Option<usize> {
        self.at(line.spots[0], line).filter(|_| !line.heads[0])
    }

    /// A line with a bulb in its middle is two, and so is one that goes on from circle to circle.
    fn split(&self, line: Line) -> Vec<Line> {
        let last = line.spots.len() - 1;
        let at = |place: usize| self.at(line.spots[place], &line).map(|place| &self.bodies[place]);
        let starts = [0, last].map(|place| self.at(line.spots[place], &line));
        let is_chain =
            line.heads == [false; 2] && matches!(starts, [Some(first), Some(last)] if self.are_twins([first, last]));
        let has_no_start = starts == [None; 2];
        let is_cut = |body: &Body| is_chain || (has_no_start && (body.fill.is_some() || line.heads == [true; 2]));
        let cuts = (0..=last).filter(|&place| place == 0 || place == last || at(place).is_some_and(is_cut));
        let part = |(from, to): (usize, usize)| {
            let heads = [line.heads[0] && from == 0, line.heads[1] && to == last];
            Line { spots: line.spots[from..=to].to_vec(), heads, ..line.clone() }
        };
        cuts.tuple_windows().map(part).collect()
    }

    /// From its bulb or circle, or towards its head.
    fn directed(&self, line: Line) -> Line {
        let other = line.clone().reversed();
        let rank =
            |line: &Line| (line.heads[1], self.start_of(line).map(|place| (self.bodies[place].width() * 200.0) as i32));
        if rank(&other) > rank(&line) { other } else { line }
    }

    /// The figure, and the places of the shapes that are a part of it.
    fn figure(&self, line: &Line, drawing: &Drawing) -> (Figure, Vec<usize>) {
        let cells = |spots: &[Spot]| spots.iter().filter_map(|&spot| drawing.cell(spot)).collect::<Vec<_>>();
        let (start, end) =
            (self.start_of(line), self.start_of(&line.clone().reversed()).filter(|_| line.ends()[0] != line.ends()[1]));
        let is_bulb = |place: usize| self.bodies[place].shape == Shape::Circle && self.bodies[place].fill.is_some();
        let (sort, used) = match (start, end) {
            _ if line.heads[1] => (Sort::Arrow, Vec::from_iter(start)),
            (Some(start), Some(end)) if self.are_twins([start, end]) || !(is_bulb(start) || is_bulb(end)) => {
                (Sort::Link, vec![start, end])
            }
            (Some(start), _) if is_bulb(start) => (Sort::Thermo, vec![start]),
            (_, Some(end)) if is_bulb(end) => return self.figure(&line.clone().reversed(), drawing),
            _ => (Sort::Line, Vec::new()),
        };
        let mut figure = Figure::new(sort, cells(&line.spots)).coloured(Colour::from(line.pen.colour));
        figure.width = Some((f64::from(line.pen.width) * 100.0).round().max(1.0) / 100.0);
        figure.shape = line.is_diagonal.then_some(Shape::Diagonal);
        if let Some(body) = used.first().map(|&place| &self.bodies[place]).filter(|_| sort != Sort::Thermo) {
            figure.shape = Some(body.shape.clone());
            figure.circle = Some(cells(&body.spots())).filter(|cells| cells.len() > 1).unwrap_or_default();
        }
        if figure.cells.len() < line.spots.len() {
            figure.places = line.spots.iter().map(|spot| [spot.row + 1, spot.col + 1]).collect();
        }
        (figure, used)
    }
}
