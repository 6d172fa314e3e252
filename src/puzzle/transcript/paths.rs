//! Follows the lines between cell centres into diagonals, arrows, thermometers and plain lines.

use std::collections::BTreeSet;

use crate::puzzle::transcript::{Drawing, Mark, Marks, Pair, Site, Spot};
use crate::puzzle::{Cell, Direction, Figure, Shape, Sort};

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
        let branches = if web.is_start(spot) { web.branches_from(spot) } else { Vec::new() };
        let pill = pills.iter().find(|pill| pill.contains(&spot));
        if branches.is_empty() && pill.is_none_or(|pill| pill.iter().all(|&end| web.neighbours(end).is_empty())) {
            let shape = match mark {
                Mark::Ring | Mark::Disc => Shape::Circle,
                Mark::Square => Shape::Square,
                _ => Shape::Other,
            };
            figures.push(Figure::new(Sort::Cell, [cell]).shaped(shape));
        }
        figures.extend(branches.iter().filter_map(|branch| web.stem(mark, pill, branch)));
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
        Some(Figure::new(Sort::Line, self.cells(&Vec::from_iter((0..size).map(spot)))).shaped(Shape::Diagonal))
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

    /// `None` for a link that is followed from its last end, so that it counts once.
    fn stem(&self, start: &Mark, pill: Option<&Pair>, path: &[Spot]) -> Option<Figure> {
        let (cells, end) = (self.cells(path), path[path.len() - 1]);
        let has_head = |spot| self.marks.contains_key(&Site::Arrowhead(spot));
        let leaves_grid = cells.len() < 2 || (self.drawing.cell(end).is_none() && !has_head(path[path.len() - 2]));
        let mut figure = match start {
            _ if self.is_start(end) => {
                return (path[0] < end).then(|| Figure::new(Sort::Link, cells).shaped(Shape::Circle));
            }
            Mark::Disc if !has_head(end) => Figure::new(Sort::Thermo, cells),
            // No other known figure starts at a ring, so this is an arrow even if its head was not seen.
            _ => Figure::new(Sort::Arrow, cells).shaped(Shape::Circle),
        };
        figure.circle = pill.map(|pill| self.cells(pill)).unwrap_or_default();
        figure.places = path.iter().filter(|_| leaves_grid).map(|spot| [spot.row + 1, spot.col + 1]).collect();
        Some(figure)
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
            let has_head = |end: Spot| self.marks.contains_key(&Site::Arrowhead(end));
            figures.push(match [stroke[0], stroke[stroke.len() - 1]].map(has_head) {
                [false, false] => Figure::new(Sort::Line, cells),
                [_, true] => Figure::new(Sort::Arrow, cells),
                [true, false] => Figure::new(Sort::Arrow, cells.into_iter().rev()),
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

    /// The link that `from`'s pairs up with, when the links at a spot pair up by their gentlest bends,
    /// each with one in its own ink.
    fn partner(&self, from: Spot, at: Spot) -> Option<Spot> {
        let mut ends = self.neighbours(at);
        loop {
            let pairs = ends.iter().flat_map(|&a| ends.iter().filter(move |&&b| a < b).map(move |&b| [a, b]));
            let look = |end| self.drawing.looks.get(&Site::Link(ordered(at, end)));
            let pairs = pairs.filter(|&[a, b]| look(a).zip(look(b)).is_none_or(|(a, b)| !a.is_other_ink_than(b)));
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

pub(crate) fn ordered(first: Spot, second: Spot) -> Pair {
    [first.min(second), first.max(second)]
}

/// From -1 for a straight line through `at`, to nearly 1 for a hairpin.
fn bend(at: Spot, ends: Pair) -> f32 {
    let [(a, b), (c, d)] = ends.map(|end| ((end.row - at.row) as f32, (end.col - at.col) as f32));
    (a * c + b * d) / (a.hypot(b) * c.hypot(d))
}
