//! The `centres` model's view of a page or a part of it: cell centres, and the areas that look like a board.

use std::ops::Range;

use image::RgbImage;

use crate::Error;
use crate::input::geometry::{Point, Rect};
use crate::puzzle::transcript::probability;
use crate::vision::alphabet::ALPHABET;
use crate::vision::{Network, quantile, resample};

/// The reach in input pixels of the local mean that the model was trained with.
const CONTRAST_RADIUS: usize = 16;
/// In log odds. A faint peak of the centre map is kept, since the lattice weeds out strays.
const FAINTEST_PEAK: f32 = -1.1;
/// The smallest board has 16 cells, and some may be missed.
const FEWEST_AREA_CELLS: f32 = 9.0;

static ONNX: &[u8] = include_bytes!("../../../models/centres.onnx");

/// The model, planned for a small input and for a large one. A tall area is transposed into it, which cells do not mind.
pub(super) fn networks() -> [Network; 2] {
    [[1, 240, 320], [1, 320, 448]].map(|shape| Network::new("centres", ONNX, shape))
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
    /// The columns and rows of each map.
    extent: (usize, usize),
    maps: Vec<f32>,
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
        blank_surroundings(&mut grey, width, across, down);
        if transposed {
            grey = transpose(&grey, width);
        }
        let extent = (long / ALPHABET.centres.stride, short / ALPHABET.centres.stride);
        Ok(Self { origin, step, transposed, extent, maps: network.run(&local_contrast(&grey, long))? })
    }

    /// The step at which `area` just fits the network's input.
    pub fn step(network: &Network, area: Rect) -> f32 {
        let (Point { x, y }, (long, short)) = (area.size(), network.size());
        (x.max(y) / long as f32).max(x.min(y) / short as f32)
    }

    /// The centres, strongest first.
    pub fn centres(&self) -> Vec<Centre> {
        let (columns, rows) = self.extent;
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
        let (columns, rows) = self.extent;
        let mut open: Vec<bool> =
            (0..columns * rows).map(|i| self.get(Map::Board, i % columns, i / columns) > 0.0).collect();
        let mut areas = Vec::new();
        for start in 0..open.len() {
            if !open[start] {
                continue;
            }
            let (mut members, mut frontier) = (Vec::new(), vec![(start % columns, start / columns)]);
            while let Some((x, y)) = frontier.pop() {
                if std::mem::take(&mut open[y * columns + x]) {
                    members.push((x, y));
                    frontier.extend(self.around(x, y));
                }
            }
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
        let (columns, rows) = self.extent;
        self.maps[(map as usize * rows + y) * columns + x]
    }

    fn middle(x: usize, y: usize) -> Point {
        Point::new(x as f32 + 0.5, y as f32 + 0.5) * ALPHABET.centres.stride as f32
    }

    fn around(&self, x: usize, y: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (columns, rows) = self.extent;
        let near = |at: usize, limit: usize| at.saturating_sub(1)..(at + 2).min(limit);
        near(y, rows).flat_map(move |y| near(x, columns).map(move |x| (x, y)))
    }
}

/// Repeated edge pixels would draw the lines of a tightly cropped grid onwards, into cells that are not there.
fn blank_surroundings(grey: &mut [f32], width: usize, across: Range<usize>, down: Range<usize>) {
    let is_inside = |i: &usize| across.contains(&(i % width)) && down.contains(&(i / width));
    let paper = quantile(&mut (0..grey.len()).step_by(37).filter(is_inside).map(|i| grey[i]).collect::<Vec<_>>(), 0.5);
    for (y, row) in grey.chunks_mut(width).enumerate() {
        let kept = if down.contains(&y) { across.clone() } else { 0..0 };
        row[..kept.start].fill(paper);
        row[kept.end..].fill(paper);
    }
}

/// Departure from the local mean, over the local spread, as in `models/training/centres.py`.
fn local_contrast(grey: &[f32], width: usize) -> Vec<f32> {
    let height = grey.len() / width;
    let local_mean =
        |values: &[f32]| transpose(&blur_down(&transpose(&blur_down(values, width), width), height), height);
    let detail: Vec<f32> = grey.iter().zip(local_mean(grey)).map(|(value, mean)| value - mean).collect();
    let spread = local_mean(&detail.iter().map(|value| value.abs()).collect::<Vec<_>>());
    detail.iter().zip(spread).map(|(detail, spread)| detail / (2.0 * spread + 6.0)).collect()
}

fn blur_down(values: &[f32], width: usize) -> Vec<f32> {
    let height = values.len() / width;
    let row = |y: usize| &values[y.saturating_sub(CONTRAST_RADIUS).min(height - 1) * width..][..width];
    let span = 2 * CONTRAST_RADIUS + 1;
    let (mut sums, share) = (vec![0.0; width], 1.0 / span as f32);
    for y in 0..span {
        sums.iter_mut().zip(row(y)).for_each(|(sum, value)| *sum += value);
    }
    let mut blurred = Vec::with_capacity(values.len());
    for y in 0..height {
        blurred.extend(sums.iter().map(|sum| sum * share));
        sums.iter_mut().zip(row(y + span).iter().zip(row(y))).for_each(|(sum, (new, old))| *sum += new - old);
    }
    blurred
}

fn transpose(values: &[f32], width: usize) -> Vec<f32> {
    let mut turned = Vec::with_capacity(values.len());
    for x in 0..width {
        turned.extend(values.chunks_exact(width).map(|row| row[x]));
    }
    turned
}
