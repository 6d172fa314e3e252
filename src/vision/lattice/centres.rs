//! The `centres` model's view of a page or a part of it: cell centres, and the areas that look like a board.

use std::collections::BTreeMap;
use std::ops::Range;

use image::{GrayImage, Luma, RgbImage};
use imageproc::region_labelling::{Connectivity, connected_components};
use ndarray::{Array1, Array2, Array3, Axis, Zip};

use crate::Error;
use crate::input::geometry::{Point, Rect};
use crate::puzzle::transcript::probability;
use crate::vision::alphabet::ALPHABET;
use crate::vision::{Network, model, quantile, resample};

/// The reach in input pixels of the local mean that the model was trained with.
const CONTRAST_RADIUS: usize = 16;
/// In log odds. A faint peak of the centre map is kept, since the lattice weeds out strays.
const FAINTEST_PEAK: f32 = -1.1;
/// The smallest board has 16 cells, and some may be missed.
const FEWEST_AREA_CELLS: f32 = 9.0;

/// The model, planned for a small input and for a large one. A tall area is transposed into it, which cells do not mind.
pub(super) fn networks() -> [Network; 2] {
    [[1, 240, 320], [1, 320, 448]].map(|shape| Network::new(model!("centres"), shape))
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Centre {
    pub at: Point,
    /// The side of its cell, in pixels of the page.
    pub size: f32,
    pub strength: f32,
}

/// A patch that looks like a board, even if its cells were too small to tell apart.
pub(super) struct Area {
    pub points: Vec<Point>,
    pub cell_size: f32,
}

pub(super) struct View {
    origin: Point,
    /// Pixels of the page to each input pixel.
    pub step: f32,
    transposed: bool,
    /// By map, row and column.
    maps: Array3<f32>,
}

enum Map {
    Centre,
    Board,
    OffsetAlong,
    OffsetAcross,
    Size,
}

impl View {
    /// Looks at `area`, enlarged no further than to `finest_step`.
    pub fn of(network: &Network, image: &RgbImage, area: Rect, finest_step: f32) -> Result<Self, Error> {
        let transposed = area.size().y > area.size().x;
        let (long, short) = network.size();
        let (width, height) = if transposed { (short, long) } else { (long, short) };
        let step = Self::step(network, area).max(finest_step);
        let origin = area.centre() - Point::new(width as f32, height as f32) * (step / 2.0);
        let mut grey = resample::grey_area(image, origin, step, width, height);
        let inside = |origin: f32, length: u32, count: usize| {
            let [first, end] =
                [0.0, length as f32].map(|edge| (((edge - origin) / step - 0.5).ceil() as usize).min(count));
            first..end
        };
        let (across, down) = (inside(origin.x, image.width(), width), inside(origin.y, image.height(), height));
        blank_surroundings(&mut grey, across, down);
        if transposed {
            grey = self::transposed(grey);
        }
        Ok(Self { origin, step, transposed, maps: network.run(local_contrast(&grey).view())? })
    }

    /// The step at which `area` just fits the network's input.
    pub fn step(network: &Network, area: Rect) -> f32 {
        let (Point { x, y }, (long, short)) = (area.size(), network.size());
        (x.max(y) / long as f32).max(x.min(y) / short as f32)
    }

    /// The centres, strongest first.
    pub fn centres(&self) -> Vec<Centre> {
        let (_, rows, columns) = self.maps.dim();
        let mut peaks = Vec::new();
        for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
            let height = self.get(Map::Centre, x, y);
            let is_peak = || self.around(x, y).all(|(x, y)| self.get(Map::Centre, x, y) <= height);
            if height > FAINTEST_PEAK && is_peak() {
                peaks.push(Centre { at: self.vote(x, y), size: self.cell_size(x, y), strength: probability(height) });
            }
        }
        peaks.sort_by(|a, b| b.strength.total_cmp(&a.strength));
        let mut centres: Vec<Centre> = Vec::new();
        for peak in peaks {
            if centres.iter().all(|other| other.at.distance(peak.at) > 0.45 * other.size) {
                centres.push(peak);
            }
        }
        centres
    }

    pub fn areas(&self) -> Vec<Area> {
        let (_, rows, columns) = self.maps.dim();
        let is_board = |x: u32, y: u32| Luma([u8::from(self.get(Map::Board, x as usize, y as usize) > 0.0)]);
        let mask = GrayImage::from_fn(columns as u32, rows as u32, is_board);
        let mut patches: BTreeMap<u32, Vec<(usize, usize)>> = BTreeMap::new();
        for (x, y, &Luma([label])) in connected_components(&mask, Connectivity::Eight, Luma([0])).enumerate_pixels() {
            if label != 0 {
                patches.entry(label).or_default().push((x as usize, y as usize));
            }
        }
        let mut areas = Vec::new();
        for members in patches.into_values() {
            let cell_size = members.iter().map(|&(x, y)| self.cell_size(x, y)).sum::<f32>() / members.len() as f32;
            let pitch = self.step * ALPHABET.centres.stride as f32;
            if members.len() as f32 * (pitch / cell_size).powi(2) >= FEWEST_AREA_CELLS {
                let points = members.iter().map(|&(x, y)| self.on_page(Self::middle(x, y))).collect();
                areas.push(Area { points, cell_size });
            }
        }
        areas.sort_by_key(|area| std::cmp::Reverse(area.points.len()));
        areas
    }

    /// The centre as the positions around a peak place it, each weighted by its own strength.
    fn vote(&self, x: usize, y: usize) -> Point {
        let (mut sum, mut total) = (Point::default(), 0.0);
        for (x, y) in self.around(x, y) {
            let weight = probability(self.get(Map::Centre, x, y)).powi(2);
            let offset = Point::new(self.get(Map::OffsetAlong, x, y), self.get(Map::OffsetAcross, x, y));
            sum = sum + (Self::middle(x, y) + offset * ALPHABET.centres.offset_unit) * weight;
            total += weight;
        }
        self.on_page(sum * (1.0 / total))
    }

    fn cell_size(&self, x: usize, y: usize) -> f32 {
        16.0 * self.get(Map::Size, x, y).exp2() * self.step
    }

    fn on_page(&self, point: Point) -> Point {
        self.origin + if self.transposed { Point::new(point.y, point.x) } else { point } * self.step
    }

    fn get(&self, map: Map, x: usize, y: usize) -> f32 {
        self.maps[[map as usize, y, x]]
    }

    fn middle(x: usize, y: usize) -> Point {
        Point::new(x as f32 + 0.5, y as f32 + 0.5) * ALPHABET.centres.stride as f32
    }

    fn around(&self, x: usize, y: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (_, rows, columns) = self.maps.dim();
        let near = |at: usize, limit: usize| at.saturating_sub(1)..(at + 2).min(limit);
        near(y, rows).flat_map(move |y| near(x, columns).map(move |x| (x, y)))
    }
}

/// Repeated edge pixels would draw the lines of a tightly cropped grid onwards, into cells that are not there.
fn blank_surroundings(grey: &mut Array2<f32>, across: Range<usize>, down: Range<usize>) {
    let width = grey.ncols();
    let sampled = (0..grey.len()).step_by(37).map(|i| [i / width, i % width]);
    let inside = sampled.filter(|[y, x]| across.contains(x) && down.contains(y));
    let paper = quantile(&inside.map(|at| grey[at]).collect::<Vec<_>>(), 0.5);
    for (axis, kept) in [(Axis(0), down), (Axis(1), across)] {
        grey.slice_axis_mut(axis, (..kept.start).into()).fill(paper);
        grey.slice_axis_mut(axis, (kept.end..).into()).fill(paper);
    }
}

/// Departure from the local mean, over the local spread, as in `models/training/centres.py`.
fn local_contrast(grey: &Array2<f32>) -> Array2<f32> {
    let local_mean = |values: &Array2<f32>| transposed(blur_down(&transposed(blur_down(values))));
    let detail = grey - local_mean(grey);
    let spread = local_mean(&detail.abs());
    detail / (2.0 * spread + 6.0)
}

fn blur_down(values: &Array2<f32>) -> Array2<f32> {
    let row = |y: usize| values.row(y.saturating_sub(CONTRAST_RADIUS).min(values.nrows() - 1));
    let span = 2 * CONTRAST_RADIUS + 1;
    let share = 1.0 / span as f32;
    let mut sums = (0..span).fold(Array1::<f32>::zeros(values.ncols()), |sums, y| sums + row(y));
    let mut blurred = Array2::zeros(values.dim());
    for (y, means) in blurred.rows_mut().into_iter().enumerate() {
        Zip::from(means).and(&mut sums).and(row(y + span)).and(row(y)).for_each(|mean, sum, new, old| {
            *mean = *sum * share;
            *sum += new - old;
        });
    }
    blurred
}

/// With its rows in one piece again, which the sums down the columns need to be quick.
fn transposed(values: Array2<f32>) -> Array2<f32> {
    // A band of rows stays in the cache while its columns are copied.
    const BAND: usize = 16;
    let ((height, width), values) = (values.dim(), values.as_standard_layout());
    let mut turned = vec![0.0; height * width];
    for (top, band) in (0..).step_by(BAND).zip(values.as_slice().unwrap_or_default().chunks(BAND * width)) {
        for (x, line) in turned.chunks_exact_mut(height).enumerate() {
            line[top..].iter_mut().zip(band.chunks_exact(width)).for_each(|(value, row)| *value = row[x]);
        }
    }
    Array2::from_shape_vec((width, height), turned).expect("each value was copied")
}
