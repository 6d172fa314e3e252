//! Measures a line of text, cuts it out level and at the model's size, and runs the `lines` model along it.

use ndarray::Array2;

use super::{blobs::Chain, decode::Steps, flat::Flat, justified::Piece};
use crate::Error;
use crate::input::geometry::{Point, Rect};
use crate::vision::alphabet::ALPHABET;
use crate::vision::{Network, model};

/// Capitals lower than this many pixels cannot be read.
const LOWEST_CAPITAL: f32 = 5.0;
/// Rows with this share of the fullest row's ink are the letters' bodies; descenders have far less.
const BODY_INK: f32 = 0.36;
/// Rows with this share hold capitals or ascenders.
const ASCENDER_INK: f32 = 0.05;
/// The input pixels at each end of a tile whose letters its neighbour sees whole.
const OVERLAP: usize = 14;
/// A line is taken as straight for this many letter heights.
const PIECE: f32 = 12.0;
const PIXELS_A_STEP: usize = 2;
/// Blank input pixels before the first letter and after the last.
const LEAD: usize = 6;

pub(super) fn network() -> Network {
    Network::new(model!("lines"), [1, ALPHABET.lines.height, ALPHABET.lines.width])
}

pub(super) struct Strip {
    /// From the top of the capitals to the baseline.
    pub bounds: Rect,
    /// The height of the capitals, in pixels.
    pub capital: f32,
    is_light: bool,
    /// Points of the baseline, from left to right: a page may be curved.
    baseline: Vec<Point>,
}

impl Strip {
    pub fn along(chain: &Chain, flat: &Flat) -> Option<Self> {
        let runs = chain.blobs.iter().flat_map(|blob| &blob.runs);
        let ink: Vec<Point> =
            runs.flat_map(|run| (run.start..run.end).map(|x| Point::new(x as f32 + 0.5, run.y as f32 + 0.5))).collect();
        // The chain's own height says little, since a line on a curved page rises and falls by more than its letters.
        let (left, width, height) = (chain.bounds.min.x, chain.bounds.size().x, chain.size());
        let pieces = (width / (PIECE * height)).ceil().max(1.0);
        let (mut baseline, mut capitals, mut slopes) = (Vec::new(), Vec::new(), Vec::new());
        for piece in 0..pieces as usize {
            let middle = left + (piece as f32 + 0.5) * width / pieces;
            let within =
                |share: f32| ink.iter().filter(move |point| (point.x - middle).abs() <= share * width / pieces);
            let slope = slope(&within(1.0).copied().collect::<Vec<_>>(), height);
            let levels = within(0.6).map(|point| point.y - slope * (point.x - middle));
            let Some((top, bottom)) = extent(levels.collect()) else { continue };
            baseline.push(Point::new(middle, bottom));
            capitals.push(bottom - top);
            slopes.push(slope);
        }
        capitals.sort_by(f32::total_cmp);
        let capital = *capitals.get(capitals.len() / 2)?;
        let reach = |slope: f32| Point::new(1.0, slope) * (width / pieces);
        baseline.insert(0, *baseline.first()? - reach(*slopes.first()?));
        baseline.push(*baseline.last()? + reach(*slopes.last()?));
        let mut strip = Self { bounds: chain.bounds, capital, is_light: chain.is_light, baseline };
        let level = strip.baseline_at(chain.bounds.centre().x);
        (strip.bounds.min.y, strip.bounds.max.y) = (level - capital, level);
        (capital >= LOWEST_CAPITAL && strip.has_plain_ground(flat)).then_some(strip)
    }

    /// The holes in dark letters chain up like light letters, but the ground above and below them is light too. A
    /// shadow may lie over part of a line, so each piece of it is judged alone.
    fn has_plain_ground(&self, flat: &Flat) -> bool {
        let pieces = (self.bounds.size().x / (PIECE * self.capital)).round().max(1.0);
        let width = self.bounds.size().x / pieces;
        let lefts = (0..pieces as usize).map(|piece| self.bounds.min.x + piece as f32 * width);
        2 * lefts.filter(|&left| self.stands_out(flat, left, width)).count() >= pieces as usize
    }

    fn stands_out(&self, flat: &Flat, left: f32, width: f32) -> bool {
        let greys = |rises: [f32; 2]| -> Vec<f32> {
            let places = (0..40).map(|i| left + width * (i as f32 + 0.5) / 40.0);
            let points =
                places.flat_map(|x| rises.map(|rise| Point::new(x, self.baseline_at(x) - rise * self.capital)));
            let mut greys: Vec<f32> = points.filter_map(|point| self.grey(flat, point)).collect();
            greys.sort_by(f32::total_cmp);
            greys
        };
        let (letters, ground) = (greys([0.3, 0.6]), greys([-0.3, 1.3]));
        let (Some(ink), Some(paper)) = (letters.get(letters.len() / 10), ground.get(ground.len() / 3)) else {
            return false;
        };
        paper - ink > 0.6 * (letters[letters.len() * 9 / 10] - ink)
    }

    fn grey(&self, flat: &Flat, point: Point) -> Option<f32> {
        flat.at(point).map(|grey| if self.is_light { 255.0 - grey } else { grey })
    }

    fn baseline_at(&self, x: f32) -> f32 {
        let next = self.baseline.partition_point(|point| point.x < x).clamp(1, self.baseline.len() - 1);
        let (a, b) = (self.baseline[next - 1], self.baseline[next]);
        a.towards(b, (x - a.x) / (b.x - a.x)).y
    }

    /// Pixels of the flat picture to each of the model's.
    fn scale(&self) -> f32 {
        self.capital / ALPHABET.lines.capital
    }

    fn length(&self) -> usize {
        (self.bounds.size().x / self.scale()) as usize + 2 * LEAD
    }

    /// How many runs of the model it takes.
    pub fn tiles(&self) -> usize {
        1 + self.length().saturating_sub(ALPHABET.lines.width).div_ceil(ALPHABET.lines.width - 2 * OVERLAP)
    }

    /// Reads no more than the first `most_tiles`.
    pub fn read(&self, network: &Network, flat: &Flat, most_tiles: usize) -> Result<Steps, Error> {
        let (width, tiles) = (ALPHABET.lines.width, self.tiles());
        let mut steps = Steps::default();
        for tile in 0..tiles.min(most_tiles) {
            let start = tile * (width - 2 * OVERLAP);
            let logits: Array2<f32> = network.run(self.cut(flat, start).view())?;
            let mut own = Steps::default();
            let rows = logits.rows().into_iter().filter_map(|row| row.to_slice());
            rows.take((self.length() - start) / PIXELS_A_STEP).for_each(|row| own.push(row));
            steps.splice(own, start / PIXELS_A_STEP);
        }
        Ok(steps)
    }

    /// One tile, with the same stretch as `stretch_contrast` in `models/training/lines.py`.
    fn cut(&self, flat: &Flat, start: usize) -> Array2<f32> {
        let (model, scale) = (&ALPHABET.lines, self.scale());
        let mut greys = Array2::from_elem((model.height, model.width), None);
        for column in 0..model.width.min(self.length().saturating_sub(start)) {
            let x = self.bounds.min.x + ((start + column) as f32 + 0.5 - LEAD as f32) * scale;
            let top = self.baseline_at(x) - model.baseline * scale;
            for row in 0..model.height {
                greys[[row, column]] = self.grey(flat, Point::new(x, top + (row as f32 + 0.5) * scale));
            }
        }
        let mut seen: Vec<f32> = greys.iter().flatten().step_by(5).copied().collect();
        let count = seen.len();
        let mut ranked = |at: usize| if count == 0 { 0.0 } else { *seen.select_nth_unstable_by(at, f32::total_cmp).1 };
        let [ink, paper] = [count / 50, count * 3 / 4].map(&mut ranked);
        greys.mapv(|grey| ((paper - grey.unwrap_or(paper)) / (paper - ink + 8.0)).clamp(0.0, 1.0))
    }
}

/// A least-squares slope, held level for a word or two, whose ascenders would tilt it.
fn slope(ink: &[Point], height: f32) -> f32 {
    let count = ink.len() as f32;
    let mean = ink.iter().fold(Point::default(), |sum, &point| sum + point * (1.0 / count));
    let moments = ink.iter().fold(Point::default(), |sum, &point| sum + (point - mean) * (point.x - mean.x));
    moments.y / (moments.x + count * (2.5 * height).powi(2))
}

/// The top of the capitals and the baseline, from the levels of the ink.
fn extent(levels: Vec<f32>) -> Option<(f32, f32)> {
    let origin = levels.iter().copied().reduce(f32::min)? - 1.0;
    let mut rows = vec![0.0; (levels.iter().copied().reduce(f32::max)? - origin) as usize + 3];
    for level in levels {
        let (row, share) = ((level - origin) as usize, (level - origin).fract());
        rows[row] += 1.0 - share;
        rows[row + 1] += share;
    }
    let fullest = rows.iter().copied().fold(0.0, f32::max);
    let first = rows.iter().position(|&ink| ink >= ASCENDER_INK * fullest)?;
    let last = rows.iter().rposition(|&ink| ink >= BODY_INK * fullest)?;
    let beyond = (rows[last] - BODY_INK * fullest) / (rows[last] - rows.get(last + 1)?);
    Some((origin + first as f32 - 0.3, origin + last as f32 + beyond))
}
