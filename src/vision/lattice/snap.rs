//! Moves centres to midway between the printed lines. The model places them from a small picture, where digits and
//! halftone pull them off; the lines, at full resolution, say where the cells really are.

use std::collections::BTreeMap;

use image::RgbImage;

use super::{grow::Lattice, surface::Surface};
use crate::input::geometry::Point;
use crate::vision::resample;
use crate::vision::sampler::{Fixed, Sampler};

/// A line is looked for in so many steps to either side of its expected place, each of `STEP` cells.
const REACH: usize = 11;
const STEP: f32 = 0.028;
/// A ridge is compared with the paper this many steps away, which bounds the width of a line.
const FLANK: usize = 3;
/// Places along an edge at which it is sampled, in cells. They avoid the middle, where dots and signs sit.
const ALONG: [f32; 4] = [0.14, 0.3, 0.7, 0.86];
/// The least depth of a line, in grey levels.
const FAINTEST_LINE: f32 = 8.0;

type Profile = [f32; 2 * REACH + 1];

/// A line's offset from its expected place in cells, and its depth in grey levels.
type Ridge = (f32, f32);

pub(super) fn snapped(lattice: &Lattice, surface: &Surface, image: &RgbImage) -> Lattice {
    let (right, down) = (Point::new(1.0, 0.0), Point::new(0.0, 1.0));
    // Two cells share each inner edge.
    let mut edges = BTreeMap::new();
    let sides = |&(x, y): &(i32, i32)| {
        [(x, y, true), (x + 1, y, true), (x, y, false), (x, y + 1, false)].map(|edge @ (x, y, is_upright)| {
            let (start, (along, across)) =
                (Point::new(x as f32, y as f32), if is_upright { (down, right) } else { (right, down) });
            let ridges = || profiles(surface, Sampler::of(image), start, along, across).each_ref().map(ridge);
            *edges.entry(edge).or_insert_with(ridges)
        })
    };
    let cells: Vec<_> = lattice.keys().map(sides).collect();
    let lines = |polarity: usize| cells.iter().map(move |sides| sides.map(|side| side[polarity]));
    let depth = |polarity: usize| lines(polarity).flatten().flatten().map(|(_, depth)| depth).sum::<f32>();
    let polarity = usize::from(depth(1) > depth(0));
    let shift = |sides: &[Option<Ridge>]| {
        // A line that was not found is taken to lie where expected, but counts for less.
        let weight: f32 = sides.iter().map(|side| if side.is_some() { 1.0 } else { 0.3 }).sum();
        sides.iter().flatten().map(|(offset, _)| offset).sum::<f32>() / weight
    };
    let centre = |(&(x, y), sides): (&(i32, i32), [Option<Ridge>; 4])| {
        ((x, y), surface.at(Point::new(x as f32 + 0.5 + shift(&sides[..2]), y as f32 + 0.5 + shift(&sides[2..]))))
    };
    lattice.keys().zip(lines(polarity)).map(centre).collect()
}

/// How much ink runs the whole length of an edge at each distance from it: for dark ink, and for light ink.
fn profiles(surface: &Surface, picture: Sampler<'_>, start: Point, along: Point, across: Point) -> [Profile; 2] {
    let rows = ALONG.map(|at| {
        let middle = start + along * at;
        let [first, last] = [-1.0, 1.0].map(|sign| surface.at(middle + across * (sign * STEP * REACH as f32)));
        let (mut at, step) = (Fixed::of(first), Fixed::of((last - first) * (0.5 / REACH as f32)));
        let mut greys: Profile = [0.0; _];
        for grey in &mut greys {
            (*grey, at) = (resample::luma(picture.bilinear(at).rgb()), at + step);
        }
        greys
    });
    // The paler half of the samples counts, which drops digits and most of a cage's dashes.
    let [mut dark, mut light] = [[0.0; _]; 2];
    for (i, (dark, light)) in dark.iter_mut().zip(&mut light).enumerate() {
        let [a, b, c, d] = [rows[0][i], rows[1][i], rows[2][i], rows[3][i]];
        let palest_two = (a + b).max(c + d).max(a.max(b) + c.max(d));
        (*dark, *light) = (-palest_two / 2.0, (a + b + c + d - palest_two) / 2.0);
    }
    [dark, light]
}

/// The clearest line, nearer ones preferred.
fn ridge(ink: &Profile) -> Option<Ridge> {
    let depth = |i: usize| (ink[i] - ink[i - FLANK].max(ink[i + FLANK])).max(0.0);
    let offset = |i: usize| (i as f32 - REACH as f32) * STEP;
    let merit = |i: usize| depth(i) / (1.0 + (offset(i) / 0.08).powi(2));
    let places = FLANK..ink.len() - FLANK;
    let peak =
        places.clone().max_by(|&a, &b| merit(a).total_cmp(&merit(b))).filter(|&peak| depth(peak) > FAINTEST_LINE)?;
    let near = places.filter(|i| i.abs_diff(peak) < FLANK);
    Some((near.clone().map(|i| offset(i) * depth(i)).sum::<f32>() / near.map(depth).sum::<f32>(), depth(peak)))
}

#[cfg(test)]
mod tests {
    use image::Rgb;

    use super::*;

    #[test]
    fn centres_move_to_the_middle_of_their_cells() {
        let image =
            RgbImage::from_fn(280, 280, |x, y| Rgb([if (x + 1) % 40 < 2 || (y + 1) % 40 < 2 { 0 } else { 220 }; 3]));
        let centre = |x: i32, y: i32| Point::new(60.0 + 40.0 * x as f32, 60.0 + 40.0 * y as f32);
        let rough: Lattice = (0..25).map(|i| ((i % 5, i / 5), centre(i % 5, i / 5) + Point::new(5.0, -3.0))).collect();
        for ((x, y), found) in snapped(&rough, &Surface::fit(&rough).unwrap(), &image) {
            assert!(found.distance(centre(x, y)) < 0.6, "{found:?}");
        }
    }
}
