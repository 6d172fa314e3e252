//! Follows the lines between cell centres into diagonals, arrows, thermometers and plain lines.

use std::collections::BTreeSet;

use super::{Figure, Shape};
use crate::puzzle::transcript::{Drawing, Mark, Marks, Pair, Site, Spot};
use crate::puzzle::{Cell, Direction};

/// Bounds the branches of one arrow or thermometer, which a misread tangle could multiply without end.
const MOST_BRANCHES: usize = 32;

/// The figures made of lines, and the shapes that start none.
pub(super) fn paths(drawing: &Drawing, marks: &Marks) -> Vec<Figure> {
    let links = marks.keys().filter_map(|site| if let Site::Link(pair) = site { Some(*pair) } else { None }).collect();
    let mut web = Web { drawing, marks, links, followed: BTreeSet::new() };
    let mut figures: Vec<Figure> =
        [Direction::Down, Direction::Up].into_iter().filter_map(|d| web.take_diagonal(d)).collect();
    let pills = web.take_pills();
    for (site, mark) in marks {
        let Site::Shape(spot) = *site else { continue };
        let Some(cell) = drawing.cell(spot) else { continue };
        let shape = match mark {
            Mark::Ring => Shape::Ring,
            Mark::Disc => Shape::Disc,
            Mark::Square => Shape::Square,
            _ => {
                figures.push(Figure::Unknown { cells: vec![cell], note: "an unfamiliar shape".into() });
                continue;
            }
        };
        let branches = if shape == Shape::Square { Vec::new() } else { web.branches_from(spot) };
        let pill = pills.iter().find(|pill| pill.contains(&spot));
        if branches.is_empty() && pill.is_none_or(|pill| pill.iter().all(|&end| web.neighbours(end).is_empty())) {
            figures.push(Figure::Shape { cell, shape });
        }
        figures.extend(branches.iter().map(|branch| web.stem(shape, pill, branch)));
    }
    figures.extend(web.plain_lines());
    figures
}

struct Web<'a> {
    drawing: &'a Drawing,
    marks: &'a Marks,
    links: BTreeSet<Pair>,
    followed: BTreeSet<Pair>,
}

impl Web<'_> {
    /// A diagonal runs from frame to frame; an arrow that lies along it starts at a circle, and a line bends off.
    fn take_diagonal(&mut self, direction: Direction) -> Option<Figure> {
        let size = self.drawing.rows as i32;
        let spot = |row: i32| Spot::new(row, if direction == Direction::Down { row } else { size - 1 - row });
        let pieces: Vec<Pair> = (0..=size).map(|row| [spot(row - 1), spot(row)]).collect();
        let seen = pieces.iter().filter(|piece| self.links.contains(*piece)).count();
        let reaches_frame = self.links.contains(&pieces[0]) || self.links.contains(&pieces[size as usize]);
        let is_unbroken = pieces[1..size as usize].iter().all(|piece| self.links.contains(piece));
        let has_bare_ends =
            [spot(0), spot(size - 1)].iter().all(|&end| !self.is_start(end) && self.neighbours(end).len() == 1);
        if !(reaches_frame || (is_unbroken && has_bare_ends)) || 10 * seen < 7 * pieces.len() {
            return None;
        }
        self.links.retain(|link| !pieces.contains(link));
        Some(Figure::Diagonal(direction))
    }

    /// Two rings side by side that are linked are one circle, which holds a number of two digits.
    fn take_pills(&mut self) -> Vec<Pair> {
        let is_ring = |spot: &Spot| self.marks.get(&Site::Shape(*spot)) == Some(&Mark::Ring);
        let is_pill =
            |link: &Pair| link.iter().all(is_ring) && (link[0].row == link[1].row || link[0].col == link[1].col);
        self.links.extract_if(.., is_pill).collect()
    }

    /// Every way from a circle or bulb to an end of its line.
    fn branches_from(&mut self, start: Spot) -> Vec<Vec<Spot>> {
        let mut open: Vec<Vec<Spot>> = self.neighbours(start).into_iter().map(|next| vec![start, next]).collect();
        let mut ended = Vec::new();
        while let Some(path) = open.pop().filter(|_| ended.len() < MOST_BRANCHES) {
            let (from, at) = (path[path.len() - 2], path[path.len() - 1]);
            self.followed.insert(ordered(from, at));
            let mut onward = if self.is_start(at) { Vec::new() } else { self.onward(from, at) };
            onward.retain(|next| !path.contains(next));
            open.extend(onward.iter().map(|&next| [&path[..], &[next]].concat()));
            if onward.is_empty() {
                ended.push(path);
            }
        }
        ended.sort();
        ended
    }

    fn stem(&self, start: Shape, pill: Option<&Pair>, path: &[Spot]) -> Figure {
        let (cells, end) = (self.cells(path), path[path.len() - 1]);
        let has_head = self.marks.contains_key(&Site::Arrowhead(end));
        match start {
            _ if cells.len() < 2
                || (self.drawing.cell(end).is_none()
                    && !self.marks.contains_key(&Site::Arrowhead(path[path.len() - 2]))) =>
            {
                Figure::Unknown { cells, note: "a line that leaves the grid".into() }
            }
            _ if self.is_start(end) => Figure::Unknown { cells, note: "a line between two circles".into() },
            Shape::Disc if !has_head => Figure::Thermo { cells },
            // No other known figure starts at a ring, so this is an arrow even if its head was not seen.
            _ => Figure::Arrow { circle: self.cells(pill.map_or(&path[..1], |pill| pill)), path: cells[1..].to_vec() },
        }
    }

    /// What is left, as strokes that go on where the bend is gentlest.
    fn plain_lines(&mut self) -> Vec<Figure> {
        self.links.retain(|link| !self.followed.contains(link));
        let mut left = self.links.clone();
        let mut figures = Vec::new();
        while let Some(link) = left.pop_first() {
            let mut stroke = link.to_vec();
            for _ in 0..2 {
                stroke.reverse();
                while let [.., from, at] = stroke[..]
                    && let Some(next) = self.partner(from, at).filter(|&next| left.remove(&ordered(at, next)))
                {
                    stroke.push(next);
                }
            }
            let cells = self.cells(&stroke);
            // One link into the margin is a caption or a stray pen stroke, not a figure.
            if cells.len() < 2 {
                continue;
            }
            let ends = [stroke[0], stroke[stroke.len() - 1]];
            figures.push(if ends.iter().any(|&end| self.marks.contains_key(&Site::Arrowhead(end))) {
                Figure::Unknown { cells, note: "an arrow with no circle".into() }
            } else {
                Figure::Line { cells }
            });
        }
        figures
    }

    /// Where a line that comes from `from` goes on at `at`.
    fn onward(&self, from: Spot, at: Spot) -> Vec<Spot> {
        let mut others = self.neighbours(at);
        others.retain(|&other| other != from);
        let (has_head, is_flipped) =
            (self.marks.contains_key(&Site::Arrowhead(at)), self.marks.contains_key(&Site::Fork(at)));
        match others.len() {
            0 | 1 if has_head => Vec::new(),
            0 | 1 => others,
            // Lines that cross leave an even number of ends; so does a tip on another arrow, counted as one.
            count if (has_head || count % 2 == 1) != is_flipped => self.partner(from, at).into_iter().collect(),
            _ => others,
        }
    }

    /// The link that `from`'s pairs up with, when the links at a spot pair up by their gentlest bends.
    fn partner(&self, from: Spot, at: Spot) -> Option<Spot> {
        let mut ends = self.neighbours(at);
        loop {
            let pairs = ends.iter().flat_map(|&a| ends.iter().filter(move |&&b| a < b).map(move |&b| [a, b]));
            let [first, second] = pairs.min_by(|a, b| bend(at, *a).total_cmp(&bend(at, *b)))?;
            if first == from || second == from {
                return Some(if first == from { second } else { first });
            }
            ends.retain(|&end| end != first && end != second);
        }
    }

    fn neighbours(&self, at: Spot) -> Vec<Spot> {
        let around = Spot::all(1, 1, 1).map(|by| at.step(by.row, by.col));
        around.filter(|&other| self.links.contains(&ordered(at, other))).collect()
    }

    fn is_start(&self, spot: Spot) -> bool {
        matches!(self.marks.get(&Site::Shape(spot)), Some(Mark::Ring | Mark::Disc))
    }

    fn cells(&self, path: &[Spot]) -> Vec<Cell> {
        path.iter().filter_map(|&spot| self.drawing.cell(spot)).collect()
    }
}

fn ordered(first: Spot, second: Spot) -> Pair {
    [first.min(second), first.max(second)]
}

/// From -1 for a straight line through `at`, to nearly 1 for a hairpin.
fn bend(at: Spot, ends: Pair) -> f32 {
    let [(a, b), (c, d)] = ends.map(|end| ((end.row - at.row) as f32, (end.col - at.col) as f32));
    (a * c + b * d) / (a.hypot(b) * c.hypot(d))
}
