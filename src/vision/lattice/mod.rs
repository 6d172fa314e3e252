//! Finds every board on a page, and where its cells lie. It knows nothing of digits.

mod board;
mod centres;
mod grow;
mod mesh;
mod outline;
mod snap;
mod surface;
mod sweep;
mod trim;

pub(crate) use board::Board;
use centres::View;
use image::RgbImage;
use image::imageops::{self, FilterType};

use crate::Error;
use crate::input::geometry::{Point, Quad, Rect};
use crate::vision::Network;

/// Cell sizes, in the model's input pixels, at which its centres are exact enough to keep.
const TRUSTED_CELL: std::ops::Range<f32> = 13.0..52.0;
/// The cell size in input pixels that a second look aims for.
const BEST_CELL: f32 = 26.0;
/// A second look is taken with the small input if cells are at least this large in it.
const AMPLE_CELL: f32 = 18.0;
/// In pixels. Any board that is legible in a picture up to this long also shows in the small input.
const SMALL_PICTURE: f32 = 1300.0;
/// A cell whose sides differ by more than this factor is far from square.
const OBLONG: f32 = 1.6;
/// Bounds the work on a page full of tables or tiles. It is more than the grids that a page may have.
const MOST_SECOND_LOOKS: usize = 80;

pub(crate) struct Finder {
    networks: [Network; 2],
}

impl Default for Finder {
    fn default() -> Self {
        Self { networks: centres::networks() }
    }
}

#[derive(Default)]
pub(crate) struct Findings {
    /// In reading order.
    pub boards: Vec<Board>,
    /// Every centre that the model proposed, for the debug picture.
    pub centres: Vec<Point>,
    /// Points of the patches that seemed to be boards.
    board_like: Vec<Point>,
}

impl Findings {
    /// Of boards whose places were known.
    pub fn of(boards: Vec<Board>) -> Self {
        Self { boards, ..Self::default() }
    }
}

impl Finder {
    pub fn find(&self, image: &RgbImage) -> Result<Findings, Error> {
        let page = Rect { min: Point::default(), max: Point::new(image.width() as f32, image.height() as f32) };
        let mut findings = Findings::default();
        let (longer_side, large) = (page.size().x.max(page.size().y), &self.networks[1..]);
        if longer_side <= SMALL_PICTURE {
            search(&self.networks, image, page, &mut findings)?;
        }
        if !findings.boards.iter().any(is_clean) {
            findings = Findings::default();
            search(large, image, page, &mut findings)?;
        }
        // A grid that is a small part of a large page may not show at all in one view of it.
        if findings.boards.is_empty() && longer_side > 1200.0 {
            for (x, y) in [(0.0, 0.0), (0.45, 0.0), (0.0, 0.45), (0.45, 0.45)] {
                let min = Point::new(page.max.x * x, page.max.y * y);
                search(large, image, Rect { min, max: min + page.max * 0.55 }, &mut findings)?;
            }
        }
        findings.boards.retain(|board| !mesh::is_mesh(image, board));
        sweep::sweep(&self.networks[1], image, &mut findings)?;
        self.look_squeezed(image, &mut findings.boards)?;
        findings.boards.iter_mut().for_each(|board| board.snap_to_lines(image));
        findings.boards = findings.boards.into_iter().flat_map(|board| board.parted(page)).collect();
        sort_for_reading(&mut findings.boards);
        Ok(findings)
    }

    /// Cells that are far from square confuse the model, so it looks again at a page that is squeezed to suit them.
    fn look_squeezed(&self, image: &RgbImage, boards: &mut Vec<Board>) -> Result<(), Error> {
        let is_oblong = |board: &Board| board.aspect().max(board.aspect().recip()) > OBLONG;
        let Some(aspect) = boards
            .iter()
            .filter(|board| is_oblong(board))
            .max_by(|a, b| merit(a).total_cmp(&merit(b)))
            .map(Board::aspect)
        else {
            return Ok(());
        };
        let stretch = Point::new(aspect.max(1.0), aspect.recip().max(1.0));
        let size = Point::new((image.width() as f32 / stretch.x).ceil(), (image.height() as f32 / stretch.y).ceil());
        let squeezed = imageops::resize(image, size.x as u32, size.y as u32, FilterType::Triangle);
        let mut found = Findings::default();
        search(&self.networks[1..], &squeezed, Rect { min: Point::default(), max: size }, &mut found)?;
        let mut better: Vec<Board> =
            found.boards.iter().filter(|board| is_clean(board)).filter_map(|board| board.stretched(stretch)).collect();
        better.retain(is_oblong);
        add_new(&mut better, std::mem::take(boards));
        *boards = better;
        Ok(())
    }
}

/// Looks at the whole area, then again at each part that seems a board and is not yet a clean one.
/// The networks come smallest first.
fn search(networks: &[Network], image: &RgbImage, area: Rect, findings: &mut Findings) -> Result<(), Error> {
    let view = View::of(&networks[0], image, area.grown(0.02 * area.size().length()), 0.0)?;
    let (clean, mut rough): (Vec<_>, Vec<_>) = boards_in(&view, findings)
        .into_iter()
        .partition(|board| is_clean(board) && TRUSTED_CELL.contains(&(board.cell_size() / view.step)));
    add_new(&mut findings.boards, clean);
    for area in view.areas().into_iter().take(MOST_SECOND_LOOKS) {
        findings.board_like.extend(&area.points);
        let outlines: Vec<_> = findings.boards.iter().map(outline_with_margin).collect();
        let is_open = |point: &Point| !outlines.iter().any(|outline| outline.contains(*point));
        let open: Vec<Point> = area.points.iter().copied().filter(is_open).collect();
        if open.len() * 4 > area.points.len() {
            let around = Rect::around(open).grown(1.5 * area.cell_size);
            let is_ample = |network: &&Network| area.cell_size / View::step(network, around) >= AMPLE_CELL;
            let network = networks.iter().find(is_ample).unwrap_or(&networks[networks.len() - 1]);
            let closer = View::of(network, image, around, area.cell_size / BEST_CELL)?;
            let mut boards = boards_in(&closer, findings);
            boards.retain(|board| around.contains(board.outline().at(0.5, 0.5)));
            rough.splice(0..0, boards);
        }
    }
    rough.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    add_new(&mut findings.boards, rough);
    Ok(())
}

fn boards_in(view: &View, findings: &mut Findings) -> Vec<Board> {
    let centres = view.centres();
    findings.centres.extend(centres.iter().map(|centre| centre.at));
    let trimmed = grow::lattices(&centres).into_iter().filter_map(|lattice| trim::trim(&lattice));
    trimmed.filter_map(|(lattice, is_rectangle)| Board::over(&lattice, is_rectangle)).collect()
}

fn is_clean(board: &Board) -> bool {
    board.is_rectangle && board.rows == board.cols && board.coverage > 0.96
}

/// Of two sightings of one board, the one with more cells is better, and a clean square better still.
fn merit(board: &Board) -> f32 {
    (board.rows * board.cols) as f32 * board.coverage * if is_clean(board) { 1.3 } else { 1.0 }
}

fn outline_with_margin(board: &Board) -> Quad {
    board.quad([-0.5, -0.5, board.cols as f32 + 0.5, board.rows as f32 + 0.5])
}

fn add_new(boards: &mut Vec<Board>, candidates: Vec<Board>) {
    for candidate in candidates {
        let covers = |a: &Board, b: &Board| a.outline().contains(b.outline().at(0.5, 0.5));
        if !boards.iter().any(|board| covers(board, &candidate) || covers(&candidate, board)) {
            boards.push(candidate);
        }
    }
}

/// Top to bottom, and left to right among boards that stand side by side.
pub(crate) fn sort_for_reading(boards: &mut [Board]) {
    let bounds = |board: &Board| Rect::around(board.outline().0);
    boards.sort_by(|a, b| bounds(a).min.y.total_cmp(&bounds(b).min.y));
    let mut rest = boards;
    while let Some(first) = rest.first() {
        let middle = bounds(first).centre().y;
        let count = 1 + rest[1..].iter().take_while(|board| bounds(board).min.y < middle).count();
        let (band, below) = rest.split_at_mut(count);
        band.sort_by(|a, b| bounds(a).min.x.total_cmp(&bounds(b).min.x));
        rest = below;
    }
}
