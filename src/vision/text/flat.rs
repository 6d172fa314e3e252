//! The paper around the boards, as a grey picture without perspective.

use image::RgbImage;

use super::{ninth, union};
use crate::input::geometry::{Perspective, Point, Rect};
use crate::vision::lattice::Board;
use crate::vision::sampler::{Fixed, Sampler};

/// Body text is a sixth of a cell high or more, so this many pixels to a ninth of a board keep it legible.
const MOST_PIXELS_A_NINTH: f32 = 72.0;
/// Bounds the work on a page with many boards or none.
const MOST_PIXELS: f32 = 3e6;
/// The picture is followed in straight steps for so many pixels, over which perspective hardly bends it.
const STRETCH: usize = 16;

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
        for (y, row) in grey.chunks_mut(width).enumerate() {
            let crossed: Vec<&Rect> = frames.iter().filter(|f| (f.min.y..f.max.y).contains(&(y as f32))).collect();
            let at = |x: usize| plane.visible(area.min + Point::new(x as f32 + 0.5, y as f32 + 0.5) * step);
            for (x, stretch) in (0..).step_by(STRETCH).zip(row.chunks_mut(STRETCH)) {
                let is_on_board = crossed.iter().any(|f| f.min.x <= x as f32 && (x + STRETCH) as f32 <= f.max.x);
                if let (false, Some(start), Some(end)) = (is_on_board, at(x), at(x + STRETCH)) {
                    copy(Sampler::of(image), start, (end - start) * (1.0 / STRETCH as f32), stretch);
                }
            }
            for frame in crossed {
                let [left, right] = [frame.min.x, frame.max.x].map(|x| (x.ceil() as usize).min(width));
                row[left..right].fill(Self::UNSEEN);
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

/// Fills `greys` from the picture, in even steps from `start`.
fn copy(picture: Sampler<'_>, start: Point, step: Point, greys: &mut [u8]) {
    let (mut at, is_shrunk) = (Fixed::of(start), step.length() > 1.8);
    let [falling, rising] = [Point::new(1.0, 1.0), Point::new(1.0, -1.0)].map(|way| way * (step.length() / 4.0));
    let (spreads, step) = ([falling, rising, falling * -1.0, rising * -1.0].map(Fixed::of), Fixed::of(step));
    for grey in greys {
        if picture.shows(at) {
            let around = || spreads.iter().map(|&by| u16::from(picture.nearest(at + by).grey())).sum::<u16>() / 4;
            *grey = if is_shrunk { around() as u8 } else { picture.bilinear(at).grey() }.max(Flat::UNSEEN + 1);
        }
        at = at + step;
    }
}
