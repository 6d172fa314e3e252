//! Goes over a sheet of many small grids piece by piece. In one view of it they run together.

use image::RgbImage;
use itertools::{Itertools, iproduct};

use super::centres::View;
use super::{Board, Findings, add_new, boards_in, is_clean};
use crate::Error;
use crate::input::geometry::{Point, Rect};
use crate::vision::Network;

/// With fewer like grids than this, a page is no such sheet.
const FEWEST_ALIKE: usize = 3;
/// Cell sizes in the model's input. At the first, few pieces cover the page; the others part neighbours that it joins.
const CELLS: [f32; 3] = [15.0, 18.0, 20.0];
const MOST_LOOKS: usize = 160;

/// Looks for more boards like the commonest clean one, wherever something that seems a board is still open.
pub(super) fn sweep(network: &Network, image: &RgbImage, findings: &mut Findings) -> Result<(), Error> {
    let is_like = |first: &Board, second: &Board| {
        is_clean(second) && first.rows == second.rows && (0.8..1.25).contains(&(first.cell_size() / second.cell_size()))
    };
    let alike = |model: &Board| findings.boards.iter().filter(|board| is_like(model, board)).count();
    let Some(model) = findings.boards.iter().max_by_key(|board| (alike(board), board.rows)) else { return Ok(()) };
    if alike(model) < FEWEST_ALIKE {
        return Ok(());
    }
    let model = model.clone();
    let (mut boards, others): (Vec<_>, Vec<_>) = findings.boards.drain(..).partition(|board| is_like(&model, board));
    let is_known = |board: &&Board| is_clean(board) && board.cell_size() < 2.0 * model.cell_size();
    let known: Vec<_> = others.iter().filter(is_known).filter(|board| board.rows > model.rows).collect();
    let mut looks = 0;
    for (piece, step) in CELLS.into_iter().flat_map(|cell| pieces(network, image, &model, cell)) {
        let surround = |board: &Board| board.quad([-1.0, -1.0, board.cols as f32 + 1.0, board.rows as f32 + 1.0]);
        let outlines: Vec<_> = boards.iter().chain(known.iter().copied()).map(surround).collect();
        let is_open = |point: &Point| piece.contains(*point) && !outlines.iter().any(|own| own.contains(*point));
        if looks < MOST_LOOKS && findings.board_like.iter().any(is_open) {
            looks += 1;
            let view = View::of(network, image, piece, step)?;
            findings.board_like.extend(view.areas().into_iter().flat_map(|area| area.points));
            let mut found = boards_in(&view, findings);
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

/// Areas that overlap by a whole board like `model`, each with the step at which its cells are `cell` pixels wide.
fn pieces(network: &Network, image: &RgbImage, model: &Board, cell: f32) -> Vec<(Rect, f32)> {
    let ((long, short), step) = (network.size(), model.cell_size() / cell);
    let (size, span) = (Point::new(long as f32, short as f32) * step, (model.rows + 2) as f32 * model.cell_size());
    if size.y < 1.4 * span {
        return Vec::new();
    }
    let starts = |length: u32, size: f32| {
        let starts = (0..).map(|place| place as f32 * (size - span) - model.cell_size());
        starts.take_while(|start| start + span < length as f32 + size - span).collect_vec()
    };
    let corners =
        iproduct!(starts(image.height(), size.y), starts(image.width(), size.x)).map(|(y, x)| Point::new(x, y));
    corners.map(|min| (Rect { min, max: min + size }, step)).collect()
}
