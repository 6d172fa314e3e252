//! A smooth map from lattice coordinates to the picture: a homography, plus what a curved page adds to it.

use std::collections::BTreeMap;

use super::grow::{Lattice, bounds};
use crate::input::geometry::{LeastSquares, Perspective, Point};

/// How far the map is computed beyond the outermost centres, in cells.
const BORDER: i32 = 5;
/// The reach in cells over which departures from the homography are averaged.
const SMOOTHING: f64 = 1.2;
/// Holds the correction level where few centres bear on it, as in the margins.
const STIFFNESS: f64 = 0.3;

pub(super) struct Surface {
    origin: Point,
    width: usize,
    /// Cell corners, row by row.
    nodes: Vec<Point>,
}

impl Surface {
    /// Cell `(x, y)` of the lattice spans `x..x + 1` and `y..y + 1` on the surface.
    pub fn fit(lattice: &Lattice) -> Option<Self> {
        let (min, max) = bounds(lattice.keys().copied());
        let middle = [f64::from(min.0 + max.0 + 1) / 2.0, f64::from(min.1 + max.1 + 1) / 2.0];
        let local = |x: f64, y: f64| [x - middle[0], y - middle[1]];
        let samples: Vec<Sample> = lattice
            .iter()
            .map(|(&(x, y), to)| (local(f64::from(x) + 0.5, f64::from(y) + 0.5), [to.x.into(), to.y.into()]))
            .collect();
        let perspective = Perspective::fit(&samples)?;
        let flat_at = |[x, y]: [f64; 2]| {
            let Point { x, y } = perspective.short_of_horizon(Point::new(x as f32, y as f32));
            [f64::from(x), f64::from(y)]
        };
        let miss = |&(from, to): &Sample| (from, [0, 1].map(|axis| to[axis] - flat_at(from)[axis]));
        let misses: Vec<Sample> = samples.iter().map(miss).collect();
        let (columns, rows) = (min.0 - BORDER..=max.0 + 1 + BORDER, min.1 - BORDER..=max.1 + 1 + BORDER);
        let (mut nodes, mut bends) = (Vec::new(), BTreeMap::new());
        for y in rows {
            for x in columns.clone() {
                let at = local(x.into(), y.into());
                let nearest = (x.clamp(min.0, max.0 + 1), y.clamp(min.1, max.1 + 1));
                let trend = || local_trend(&misses, local(nearest.0.into(), nearest.1.into()));
                let (flat, bend) = (flat_at(at), *bends.entry(nearest).or_insert_with(trend));
                nodes.push(Point::new((flat[0] + bend[0]) as f32, (flat[1] + bend[1]) as f32));
            }
        }
        let origin = Point::new((min.0 - BORDER) as f32, (min.1 - BORDER) as f32);
        nodes.iter().all(|node| node.length().is_finite()).then(|| Self { origin, width: columns.count(), nodes })
    }

    pub fn at(&self, position: Point) -> Point {
        let Point { x, y } = position - self.origin;
        let (column, row) = ((x as usize).min(self.width - 2), (y as usize).min(self.nodes.len() / self.width - 2));
        let along = |row: usize| {
            self.nodes[row * self.width + column].towards(self.nodes[row * self.width + column + 1], x - column as f32)
        };
        along(row).towards(along(row + 1), y - row as f32)
    }
}

type Sample = ([f64; 2], [f64; 2]);

/// The value at `at` of a plane fitted to the samples nearby.
fn local_trend(samples: &[Sample], at: [f64; 2]) -> [f64; 2] {
    let mut systems = [LeastSquares::<3>::default(), LeastSquares::default()];
    for &(from, value) in samples {
        let (dx, dy) = (from[0] - at[0], from[1] - at[1]);
        let spread = (dx * dx + dy * dy) / (2.0 * SMOOTHING * SMOOTHING);
        if spread < 5.0 {
            systems.iter_mut().zip(value).for_each(|(system, value)| system.add([1.0, dx, dy], value, (-spread).exp()));
        }
    }
    systems.map(|mut system| {
        system.add([0.0, 1.0, 0.0], 0.0, STIFFNESS);
        system.add([0.0, 0.0, 1.0], 0.0, STIFFNESS);
        system.solve().map_or(0.0, |plane| plane[0])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reaches_the_corners_of_a_board_in_perspective() {
        let seen = |x: f32, y: f32| Point::new(300.0 + 40.0 * x + 3.0 * y, 90.0 + 38.0 * y) * (1.0 / (1.0 + 0.03 * y));
        let cells = (0..81).map(|i| (i % 9, i / 9));
        let lattice = cells.map(|(x, y)| ((x, y), seen(x as f32 + 0.5, y as f32 + 0.5))).collect();
        let surface = Surface::fit(&lattice).unwrap();
        for (x, y) in [(0.0, 0.0), (9.0, 9.0), (-1.0, 10.0)] {
            assert!(surface.at(Point::new(x, y)).distance(seen(x, y)) < 0.05);
        }
    }

    #[test]
    fn a_single_row_has_no_surface() {
        assert!(Surface::fit(&(0..20).map(|x| ((x, 0), Point::new(x as f32, 5.0))).collect()).is_none());
    }
}
