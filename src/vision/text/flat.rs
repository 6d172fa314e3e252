//! The paper around the boards, as a grey picture without perspective.

use image::{GrayImage, Luma, RgbImage};
use imageproc::morphology::{Mask, grayscale_dilate, grayscale_erode};

use super::{ninth, union};
use crate::input::geometry::{Perspective, Point, Rect};
use crate::vision::lattice::Board;
use crate::vision::sampler::{Cluster, Fixed, Sampler};

/// Body text is a sixth of a cell high or more, so this many pixels to a ninth of a board keep it legible.
const MOST_PIXELS_A_NINTH: f32 = 72.0;
/// Bounds the work on a page with many boards or none.
const MOST_PIXELS: f32 = 3e6;
/// The picture is followed in straight steps for so many pixels, over which perspective hardly bends it.
const STRETCH: usize = 16;
/// In pixels. At a longer step, four samples are averaged, since a blend of neighbours would skip hairlines.
const LONGEST_BLENDED: f32 = 1.8;
/// No legible letter fits between the first rows of two bands that are this high. Where those rows show bare paper,
/// they stand for the others.
const BAND: usize = 4;
/// Bare paper varies by less than this share of its grey, which is half of what the faintest letter does.
const GRAIN: f32 = 0.1;

/// Where text is looked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    /// Around the boards, as far as their own text may lie.
    Page,
    /// Also far from any board, as on a page of instructions.
    Everywhere,
    /// Just above and below a board that fills its picture. What lies beside it is the newspaper's.
    CloseUp,
}

impl Reach {
    /// To the left, above, to the right and below, in ninths of a board.
    fn margins(self) -> [f32; 4] {
        match self {
            Self::Page => [10.0, 7.0, 10.0, 5.5],
            Self::Everywhere => [40.0; 4],
            Self::CloseUp => [1.0, 3.0, 1.0, 3.0],
        }
    }
}

/// From the paper, in about the picture's own pixels, to the picture. The largest board shows how the paper lies.
fn plane(image: &RgbImage, boards: &[Board]) -> Perspective {
    let size = |board: &Board| board.cell_size() * board.rows.min(board.cols) as f32;
    let unit = image.width().max(image.height()) as f32;
    let largest = boards.iter().filter(|board| size(board) < 4.0 * unit).max_by(|a, b| size(a).total_cmp(&size(b)));
    let through = |board: &Board| {
        let (width, height) = (board.cols as f32 * board.cell_size(), board.rows as f32 * board.cell_size());
        // Each row of hexagons starts half a cell from the last, and the text must not lean with them.
        let lean = if board.is_hex { 0.5 } else { 0.0 };
        let (right, down) = (Point::new(1.0 / width, 0.0), Point::new(lean / width, 1.0 / height));
        Some(Perspective::onto(board.outline())?.with_axes(right, down))
    };
    largest.and_then(through).unwrap_or(Perspective::HEAD_ON)
}

pub(super) struct Flat {
    pub width: usize,
    pub height: usize,
    /// Row by row; `UNSEEN` inside the boards and beyond the picture.
    pub grey: Vec<u8>,
    /// Where each board lies.
    pub frames: Vec<Rect>,
}

impl Flat {
    pub const UNSEEN: u8 = 0;

    pub fn of(image: &RgbImage, boards: &[Board], reach: Reach) -> Option<Self> {
        let plane = plane(image, boards);
        let inverse = plane.inverse();
        let on_paper = |corners: [Point; 4]| {
            corners.iter().map(|&corner| inverse.visible(corner)).collect::<Option<Vec<_>>>().map(Rect::around)
        };
        let frames: Vec<Rect> = boards.iter().map(|board| on_paper(board.outline().0)).collect::<Option<_>>()?;
        let (right, bottom) = (image.width() as f32, image.height() as f32);
        let picture =
            on_paper([(0.0, 0.0), (right, 0.0), (right, bottom), (0.0, bottom)].map(|(x, y)| Point::new(x, y)));
        let unit = frames.iter().copied().map(ninth).fold(0.0, f32::max);
        // A small board leaves more paper between itself and a column of rules.
        let fewest_cells = boards.iter().map(|board| board.rows.min(board.cols)).min().unwrap_or(9).clamp(6, 9);
        let margins = reach.margins().map(|margin| margin * 9.0 / fewest_cells as f32);
        let near = frames.iter().copied().reduce(union).map(|all| Rect {
            min: all.min - Point::new(margins[0], margins[1]) * unit,
            max: all.max + Point::new(margins[2], margins[3]) * unit,
        });
        let area = near.into_iter().chain(picture).reduce(|a, b| Rect {
            min: Point::new(a.min.x.max(b.min.x), a.min.y.max(b.min.y)),
            max: Point::new(a.max.x.min(b.max.x), a.max.y.min(b.max.y)),
        })?;
        let size = area.size();
        let step = (unit / MOST_PIXELS_A_NINTH).max((size.x * size.y / MOST_PIXELS).sqrt()).max(1.0);
        let (width, height) = ((size.x / step) as usize, (size.y / step) as usize);
        if width.min(height) < 2 {
            return None;
        }
        let shrink = |point: Point| (point - area.min) * (1.0 / step);
        let frames: Vec<Rect> = frames.iter().map(|frame| Rect::around([frame.min, frame.max].map(shrink))).collect();
        let mut grey = vec![Self::UNSEEN; width * height];
        let sample = |y: usize, row: &mut [u8], is_wanted: &dyn Fn(usize) -> bool| {
            let crossed: Vec<&Rect> = frames.iter().filter(|f| (f.min.y..f.max.y).contains(&(y as f32))).collect();
            let at = |x: usize| plane.visible(area.min + Point::new(x as f32 + 0.5, y as f32 + 0.5) * step);
            let mut stretches = Vec::new();
            for (x, stretch) in
                (0..).step_by(STRETCH).zip(row.chunks_mut(STRETCH)).filter(|(x, _)| is_wanted(x / STRETCH))
            {
                let is_on_board = crossed.iter().any(|f| f.min.x <= x as f32 && (x + STRETCH) as f32 <= f.max.x);
                stretch.fill(Self::UNSEEN);
                if !is_on_board && let (Some(start), Some(end)) = (at(x), at(x + STRETCH)) {
                    stretches.push((start, end, stretch));
                }
            }
            // Only the first row of a band finds the cache cold.
            let picture = Sampler::of(image);
            for &(start, end, _) in stretches
                .iter()
                .filter(|(start, end, _)| y.is_multiple_of(BAND) && start.distance(*end) < 8.0 * STRETCH as f32)
            {
                picture.warm(Rect::around([start, end]).grown(1.0));
            }
            for (start, end, stretch) in stretches {
                copy(picture, start, (end - start) * (1.0 / STRETCH as f32), stretch);
            }
            for frame in crossed {
                let [left, right] = [frame.min.x, frame.max.x].map(|x| (x.ceil() as usize).min(width));
                row[left..right].fill(Self::UNSEEN);
            }
        };
        (0..)
            .step_by(BAND)
            .zip(grey.chunks_mut(BAND * width))
            .for_each(|(y, band)| sample(y, &mut band[..width], &|_| true));
        let inked = near_ink(&grey, width);
        for (index, band) in grey.chunks_mut(BAND * width).enumerate() {
            let (first, others) = band.split_at_mut(width);
            for (y, row) in (index * BAND + 1..).zip(others.chunks_mut(width)) {
                row.copy_from_slice(first);
                sample(y, row, &|stretch| inked[index * width.div_ceil(STRETCH) + stretch]);
            }
        }
        Some(Self { width, height, grey, frames })
    }

    /// The grey between pixels, unless one of them is unseen.
    pub fn at(&self, point: Point) -> Option<f32> {
        let (x, y) = (point.x - 0.5, point.y - 0.5);
        if !(x >= 0.0 && y >= 0.0 && x < self.width as f32 - 1.0 && y < self.height as f32 - 1.0) {
            return None;
        }
        let (left, top) = (x as u32, y as u32);
        let mix = |a: f32, b: f32, share: f32| a + (b - a) * share;
        let row = |at: u32| {
            let &[a, b] = self.grey[at as usize * self.width + left as usize..].first_chunk()?;
            (a != Self::UNSEEN && b != Self::UNSEEN).then(|| mix(a.into(), b.into(), x - left as f32))
        };
        Some(mix(row(top)?, row(top + 1)?, y - top as f32))
    }
}

/// For each band and each stretch of it, whether the first rows there or nearby show more than bare paper.
fn near_ink(grey: &[u8], width: usize) -> Vec<bool> {
    let extremes = |pick: fn(&[u8]) -> u8| {
        let levels: Vec<u8> =
            grey.chunks(BAND * width).flat_map(|band| band[..width].chunks(STRETCH)).map(pick).collect();
        let across = width.div_ceil(STRETCH);
        GrayImage::from_raw(across as u32, (levels.len() / across) as u32, levels).unwrap_or_default()
    };
    // A stop or an accent may lie between two such rows, beside its letter.
    let around = Mask::from_image(&GrayImage::from_pixel(3, 5, Luma([255])), 1, 2);
    let darkest = grayscale_erode(&extremes(|run| run.iter().copied().fold(u8::MAX, u8::min)), &around);
    let lightest = grayscale_dilate(&extremes(|run| run.iter().copied().fold(0, u8::max)), &around);
    darkest
        .iter()
        .zip(&*lightest)
        .map(|(&dark, &light)| f32::from(light - dark) > GRAIN * f32::from(light) + 2.0)
        .collect()
}

/// Fills `greys` from the picture, in even steps from `start`.
#[inline(never)]
fn copy(picture: Sampler<'_>, start: Point, step: Point, greys: &mut [u8]) {
    let (mut at, length, step) = (Fixed::of(start), step.length(), Fixed::of(step));
    let around = |x: f32, y: f32| Fixed::of(Point::new(x, y) * (length / 4.0));
    let cluster = (length > LONGEST_BLENDED)
        .then(|| Cluster::of(&[around(1.0, 1.0), around(1.0, -1.0), around(-1.0, -1.0), around(-1.0, 1.0)]));
    for grey in greys {
        if picture.shows(at) {
            let level = match &cluster {
                Some(cluster) => picture.sum_of_nearest(at, cluster).grey(4),
                None => picture.bilinear(at).grey(1),
            };
            *grey = level.max(Flat::UNSEEN + 1);
        }
        at = at + step;
    }
}
