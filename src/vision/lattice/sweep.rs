//! Goes over a sheet of many small grids piece by piece. In one view of it they run together.

use image::RgbImage;
use itertools::{Itertools, iproduct};

use super::centres::View;
use super::{Board, Findings, add_new, boards_in, is_clean, outline_with_margin};
use crate::Error;
use crate::input::geometry::{Point, Rect};
use crate::vision::Network;

/// With fewer like grids than this, a page is no such sheet.
const FEWEST_ALIKE: usize = 3;
/// The cell size in the model's input: small, so that few pieces cover the page.
const CELL: f32 = 15.0;
const MOST_PIECES: usize = 120;

/// Looks for more boards like the commonest clean one, wherever something that seems a board is still open.
pub(super) fn sweep(network: &Network, image: &RgbImage, findings: &mut Findings) -> Result<(), Error> {
    let is_like = |first: &Board, second: &Board| {
        is_clean(second) && first.rows == second.rows && (0.8..1.25).contains(&(first.cell_size() / second.cell_size()))
    };
    let alike = |model: &Board| findings.boards.iter().filter(|board| is_like(model, board)).count();
    let Some(model) = findings.boards.iter().max_by_key(|board| (alike(board), board.rows)) else { return Ok(()) };
    let ((long, short), step) = (network.size(), model.cell_size() / CELL);
    let (size, span) = (Point::new(long as f32, short as f32) * step, (model.rows + 2) as f32 * model.cell_size());
    if alike(model) < FEWEST_ALIKE || size.y < 1.4 * span {
        return Ok(());
    }
    let model = model.clone();
    let (mut boards, others): (Vec<_>, Vec<_>) = findings.boards.drain(..).partition(|board| is_like(&model, board));
    let is_known = |board: &&Board| is_clean(board) && board.cell_size() < 2.0 * model.cell_size();
    let known: Vec<_> = others.iter().filter(is_known).filter(|board| board.rows > model.rows).collect();
    let starts = |length: u32, size: f32| {
        let starts = (0..).map(|place| place as f32 * (size - span) - model.cell_size());
        starts.take_while(|start| start + span < length as f32 + size - span).collect_vec()
    };
    for (y, x) in iproduct!(starts(image.height(), size.y), starts(image.width(), size.x)).take(MOST_PIECES) {
        let piece = Rect { min: Point::new(x, y), max: Point::new(x, y) + size };
        let outlines: Vec<_> = boards.iter().chain(known.iter().copied()).map(outline_with_margin).collect();
        let is_open = |point: &Point| piece.contains(*point) && !outlines.iter().any(|own| own.contains(*point));
        if findings.board_like.iter().any(is_open) {
            let mut found = boards_in(&View::of(network, image, piece, step)?, findings);
            found.retain(|board| is_like(&model, board) && board.outline().0.iter().all(|&at| piece.contains(at)));
            add_new(&mut boards, found);
        }
    }
    // A part of a larger board may look like a whole small one.
    findings.boards = known.into_iter().cloned().collect();
    add_new(&mut findings.boards, boards);
    add_new(&mut findings.boards, others);
    Ok(())
}
