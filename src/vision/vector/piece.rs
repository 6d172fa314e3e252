//! One stretch of a page's path, in cell widths from a board's top left, and the plain questions about its geometry.

use itertools::Itertools;

use crate::input::artwork::{Fill, Stroke};
use crate::input::geometry::{Point, Rect};

/// A path that turns by more than this at one point has a corner there, in radians.
const CORNER: f32 = 0.42;

#[derive(Clone, Debug)]
pub(super) struct Piece {
    /// No two in a row are the same, nor are the first and the last if it is closed.
    pub points: Vec<Point>,
    pub is_closed: bool,
    pub bounds: Rect,
    pub fill: Option<Fill>,
    /// Whether it takes back the fill of the piece around it.
    pub is_hole: bool,
    pub stroke: Option<Stroke>,
    /// The place of its path in the order of painting.
    pub layer: usize,
}

impl Piece {
    /// With neither fill nor stroke. There is at least one point.
    pub fn through(mut points: Vec<Point>, is_closed: bool, layer: usize) -> Self {
        let is_same = |first: Point, second: Point| first.distance(second) < 0.002;
        points.dedup_by(|a, b| is_same(*a, *b));
        let returns = points.len() > 2 && is_same(points[0], points[points.len() - 1]);
        points.truncate(points.len() - usize::from(returns));
        let (bounds, is_closed) = (Rect::around(points.iter().copied()), (is_closed || returns) && points.len() > 2);
        Self { points, is_closed, bounds, fill: None, is_hole: false, stroke: None, layer }
    }

    pub fn steps(&self) -> impl Iterator<Item = [Point; 2]> + Clone {
        let back = self.points.first().filter(|_| self.is_closed);
        self.points.iter().chain(back).tuple_windows().map(|(&from, &to)| [from, to])
    }

    pub fn ends(&self) -> [Point; 2] {
        [self.points[0], self.points[self.points.len() - 1]]
    }

    pub fn centre(&self) -> Point {
        self.bounds.centre()
    }

    /// The longer side of its bounds.
    pub fn extent(&self) -> f32 {
        self.bounds.size().x.max(self.bounds.size().y)
    }

    /// The shorter side of its bounds.
    pub fn breadth(&self) -> f32 {
        self.bounds.size().x.min(self.bounds.size().y)
    }

    /// Positive if it runs clockwise.
    pub fn area(&self) -> f32 {
        self.steps().map(|[from, to]| (from - self.points[0]).cross(to - self.points[0])).sum::<f32>() / 2.0
    }

    pub fn contains(&self, point: Point) -> bool {
        let is_crossed = |[from, to]: &[Point; 2]| {
            (from.y > point.y) != (to.y > point.y)
                && point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y)
        };
        self.is_closed && self.bounds.contains(point) && self.steps().filter(is_crossed).count() % 2 == 1
    }

    pub fn corners(&self) -> Vec<Point> {
        let steps: Vec<[Point; 2]> = self.steps().collect();
        let turns = steps.iter().chain(steps.first().filter(|_| self.is_closed)).tuple_windows();
        let is_sharp = |(before, after): &(&[Point; 2], &[Point; 2])| {
            let (before, after) = (before[1] - before[0], after[1] - after[0]);
            before.cross(after).atan2(before.dot(after)).abs() > CORNER
        };
        turns.filter(is_sharp).map(|(before, _)| before[1]).collect()
    }
}

/// How far a coordinate lies from the nearest line of the grid.
pub(super) fn off_line(at: f32) -> f32 {
    (at - at.round()).abs()
}

/// How far along a step it comes nearest to a point, from 0 to 1, and how near.
pub(super) fn nearest(point: Point, [from, to]: [Point; 2]) -> (f32, f32) {
    let share = ((point - from).dot(to - from) / (to - from).dot(to - from).max(f32::EPSILON)).clamp(0.0, 1.0);
    (share, from.towards(to, share).distance(point))
}

/// The width of the gap between two rectangles: negative if they overlap.
pub(super) fn gap(first: Rect, second: Rect) -> f32 {
    let (before, after) = (second.min - first.max, first.min - second.max);
    before.x.max(before.y).max(after.x).max(after.y)
}
