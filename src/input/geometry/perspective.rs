//! How a flat thing looks from an angle.

use super::{LeastSquares, Point, Quad};

/// A point at less than this share of the origin's depth is near the horizon.
const HORIZON: f32 = 0.1;

/// A homography, row by row.
#[derive(Clone, Copy)]
pub(crate) struct Perspective([[f32; 3]; 3]);

impl Perspective {
    pub const HEAD_ON: Self = Self([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]);

    /// Takes the unit square, y down, to the quad. `None` if no flat square could look like that.
    pub fn onto(Quad([a, b, c, d]): Quad) -> Option<Self> {
        let (skew, area) = (a - b + c - d, (b - c).cross(d - c));
        let (g, h) = (skew.cross(d - c) / area, (b - c).cross(skew) / area);
        let (right, down) = (b - a + b * g, d - a + d * h);
        let is_convex = [g, h, g + h].iter().all(|depth| depth.is_finite() && *depth > -1.0);
        is_convex.then_some(Self([[right.x, down.x, a.x], [right.y, down.y, a.y], [g, h, 1.0]]))
    }

    /// The view that best takes the first point of each pair to the second. `None` if they do not settle one.
    pub fn fit(pairs: &[([f64; 2], [f64; 2])]) -> Option<Self> {
        let mut system = LeastSquares::default();
        for &([x, y], [u, v]) in pairs {
            system.add([x, y, 1.0, 0.0, 0.0, 0.0, -u * x, -u * y], u, 1.0);
            system.add([0.0, 0.0, 0.0, x, y, 1.0, -v * x, -v * y], v, 1.0);
        }
        let [a, b, c, d, e, f, g, h] = system.solve()?.map(|entry| entry as f32);
        Some(Self([[a, b, c], [d, e, f], [g, h, 1.0]]))
    }

    /// The same view, with these steps as the units of x and y.
    pub fn with_axes(&self, right: Point, down: Point) -> Self {
        Self(self.0.map(|[x, y, one]| [right.dot(Point::new(x, y)), down.dot(Point::new(x, y)), one]))
    }

    /// The same view without foreshortening, which stays sane several units away.
    pub fn flattened(&self) -> Self {
        let origin = self.point(Point::default());
        let [right, down] = [Point::new(1.0, 0.0), Point::new(0.0, 1.0)].map(|step| self.point(step) - origin);
        Self([[right.x, down.x, origin.x], [right.y, down.y, origin.y], [0.0, 0.0, 1.0]])
    }

    pub fn point(&self, point: Point) -> Point {
        Point::new(self.row(0, point), self.row(1, point)) * (1.0 / self.row(2, point))
    }

    /// `None` near the horizon and beyond it.
    pub fn visible(&self, point: Point) -> Option<Point> {
        (self.row(2, point) > HORIZON).then(|| self.point(point))
    }

    /// Like [`Self::point`], but finite near the horizon and beyond it.
    pub fn short_of_horizon(&self, point: Point) -> Point {
        Point::new(self.row(0, point), self.row(1, point)) * (1.0 / self.row(2, point).max(HORIZON))
    }

    pub fn inverse(&self) -> Self {
        let m = &self.0;
        let cofactor = |r: usize, c: usize| {
            m[(r + 1) % 3][(c + 1) % 3] * m[(r + 2) % 3][(c + 2) % 3]
                - m[(r + 1) % 3][(c + 2) % 3] * m[(r + 2) % 3][(c + 1) % 3]
        };
        let determinant: f32 = (0..3).map(|c| m[0][c] * cofactor(0, c)).sum();
        Self([0, 1, 2].map(|r| [0, 1, 2].map(|c| cofactor(c, r) / determinant)))
    }

    fn row(&self, index: usize, Point { x, y }: Point) -> f32 {
        let [a, b, c] = self.0[index];
        a * x + b * y + c
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn corners_land_on_the_quad_and_come_back_even_when_it_is_mirrored() {
        let tilted = [[10.0, 12.0], [50.0, 8.0], [58.0, 49.0], [6.0, 40.0]];
        let square = Quad::from_arrays([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]);
        for quad in [tilted, tilted.map(|[x, y]| [100.0 - x, y])].map(Quad::from_arrays) {
            let map = Perspective::onto(quad).unwrap();
            for (corner, seen) in square.0.into_iter().zip(quad.0) {
                assert!(map.point(corner).distance(seen) < 1e-3 && map.inverse().point(seen).distance(corner) < 1e-3);
            }
        }
    }

    #[test]
    fn collapsed_and_twisted_quads_are_refused() {
        for corners in [[[1.0, 1.0]; 4], [[0.0, 0.0], [9.0, 0.0], [0.0, 9.0], [9.0, 9.0]]] {
            assert!(Perspective::onto(Quad::from_arrays(corners)).is_none());
        }
    }
}
