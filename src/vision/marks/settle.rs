//! Settles where a board really ends and which way is up, by asking the `sites` model until it agrees.

use image::RgbImage;

use super::{rectify::Rectified, sites::Sites};
use crate::Error;
use crate::puzzle::transcript::{Spot, log_odds};
use crate::vision::Network;
use crate::vision::alphabet::{ALPHABET, CELL_PIXELS};
use crate::vision::lattice::Board;

const MOST_LOOKS: usize = 5;
/// In cells: more than a samurai spans.
const LARGE_BOARD: usize = 500;
/// The log odds, summed over the glyphs, by which a turn must beat the picture's own. Mirrors need twice as much.
const TURN_EVIDENCE: f32 = 6.0;
/// No single glyph may say more than this, since the model is sometimes sure and wrong.
const LOUDEST_VOTE: f32 = 4.0;

/// The weight of a vote that rests on small text in or beside a cell.
const HEARSAY: f32 = 0.5;
/// The vote of fewer large glyphs is not to be relied on.
const FEWEST_GLYPHS: usize = 8;
/// On the scale from 0 for paper to 1 for the darkest ink.
const FAINTEST_GLYPH: f32 = 0.2;

pub(super) struct Settled {
    pub board: Board,
    pub flat: Rectified,
    pub sites: Sites,
}

pub(super) fn settle(network: &Network, image: &RgbImage, board: &Board) -> Result<Settled, Error> {
    let look = |board| Settled::look(network, image, board);
    let mut seen = look(board.clone())?;
    // A square board seen at a slant has the lattice of a hex one, but its lines run straight once it is flattened.
    if !seen.has_straight_borders() {
        seen = as_hex(network, image, board)?.unwrap_or(seen);
    }
    // A look at a large board takes many tiles, and graph paper would never settle.
    let looks = if board.rows * board.cols > LARGE_BOARD { 2 } else { MOST_LOOKS };
    for _ in 1..looks {
        match seen.reframed().or_else(|| seen.set_upright()).filter(|_| !seen.board.is_hex) {
            Some(better) => seen = look(better)?,
            None => break,
        }
    }
    Ok(seen)
}

/// The board as hexagons, the way up in which its digits read best. `None` if its lattice is too square for that.
pub(super) fn as_hex(network: &Network, image: &RgbImage, board: &Board) -> Result<Option<Settled>, Error> {
    let looks = board.as_hex().into_iter().map(|hex| Settled::look(network, image, hex));
    Ok(looks.collect::<Result<Vec<_>, _>>()?.into_iter().min_by(|a, b| b.legibility().total_cmp(&a.legibility())))
}

impl Settled {
    /// The board just as it is given.
    pub fn look(network: &Network, image: &RgbImage, board: Board) -> Result<Self, Error> {
        let flat = Rectified::of(image, &board);
        Ok(Self { sites: Sites::read(network, &flat)?, board, flat })
    }

    /// Whether ink runs along the lines between the columns as evenly as it does on a square board.
    fn has_straight_borders(&self) -> bool {
        let side = CELL_PIXELS;
        let ink = |row: usize, col: usize, x: usize, y: usize| {
            self.flat.cell(row, col)[y * side + x].map_or(0.0, |ink| ink[1])
        };
        let cells = (1..self.flat.rows - 1).flat_map(|row| (2..self.flat.cols - 1).map(move |col| (row, col)));
        // Flattened along its lattice, a hex board has walls that lean; those of a square board stand on the line.
        let ends = [side / 6, side - 1 - side / 6];
        let at = |offsets: [isize; 2]| -> f32 {
            let pixel = |(row, col): (usize, usize), y, dx: isize| {
                let x = (col * side).saturating_add_signed(dx);
                (0..3).map(|i| ink(row, (x + i - 1) / side, (x + i - 1) % side, y)).sum::<f32>()
            };
            cells.clone().map(|cell| pixel(cell, ends[0], offsets[0]) + pixel(cell, ends[1], offsets[1])).sum()
        };
        let lean = (side / 6) as isize;
        at([0, 0]) > at([lean, -lean]).max(at([-lean, lean]))
    }

    /// How surely the digits stand upright.
    fn legibility(&self) -> f32 {
        let glyphs = Spot::all(self.board.rows, self.board.cols, 0).filter(|&spot| self.has_ink(spot));
        glyphs.map(|spot| log_odds(self.sites.at(spot, "turn").of("0")).clamp(-LOUDEST_VOTE, LOUDEST_VOTE)).sum()
    }

    /// The bounds of a board that is no rectangle, grown or shrunk to the cells that are seen.
    fn rebounded(&self) -> Option<Board> {
        let board = &self.board;
        let cells =
            Spot::all(board.rows, board.cols, 1).filter(|&spot| self.sites.at(spot, "place").of("outside") < 0.5);
        let cells: Vec<Spot> = cells.collect();
        let span = |along: fn(&Spot) -> i32| {
            let mut lines =
                cells.iter().map(along).filter(|&line| cells.iter().filter(|spot| along(spot) == line).count() > 2);
            let first = lines.next()?;
            let (low, high) = lines.fold((first, first), |(low, high), line| (low.min(line), high.max(line)));
            Some((low, (high - low + 1) as usize)).filter(|&(_, count)| count >= 4)
        };
        let ((top, rows), (left, cols)) = (span(|spot| spot.row)?, span(|spot| spot.col)?);
        ((top, left, rows, cols) != (0, 0, board.rows, board.cols)).then(|| board.reframed(top, left, rows, cols))
    }

    /// The board with a row or column more or less, if that makes it likelier. A square is much the likeliest shape.
    fn reframed(&self) -> Option<Board> {
        let board = &self.board;
        if !board.is_rectangle {
            return self.rebounded();
        }
        let (rows, cols) = (board.rows as i32, board.cols as i32);
        let is_cell = |spot: Spot| log_odds(1.0 - self.sites.at(spot, "place").of("outside")).clamp(-4.0, 4.0);
        let merit = |&[top, left, high, wide]: &[i32; 4]| {
            let cells = Spot::all(high as usize, wide as usize, 0).map(|spot| is_cell(spot.step(top, left)));
            let prior = match (high == wide, high) {
                (true, 9) => 4.0,
                (true, _) => 2.5,
                (false, _) => 0.0,
            };
            cells.sum::<f32>() + prior * rows as f32
        };
        let moves = (0..81).map(|i| [i % 3 - 1, i / 3 % 3 - 1, i / 9 % 3 - 1, i / 27 - 1]);
        let frames = moves.map(|[top, left, bottom, right]| [top, left, rows + bottom - top, cols + right - left]);
        let present = [0, 0, rows, cols];
        let best = frames.filter(|frame| frame[2].min(frame[3]) >= 4).max_by(|a, b| merit(a).total_cmp(&merit(b)))?;
        (merit(&best) > merit(&present) + 1.0)
            .then(|| board.reframed(best[0], best[1], best[2] as usize, best[3] as usize))
    }

    fn set_upright(&self) -> Option<Board> {
        let mut votes = [0.0, 1.0, 1.0, 1.0, 2.0, 2.0, 2.0, 2.0].map(|reluctance| -reluctance * TURN_EVIDENCE);
        for spot in Spot::all(self.board.rows, self.board.cols, 1) {
            let weight = self.say(spot);
            let seen = self.sites.at(spot, "turn").iter().zip(ALPHABET.sites.turn_prior);
            let fits: Vec<f32> = seen.map(|((_, probability), prior)| (probability / prior).ln()).collect();
            let best = fits.iter().copied().fold(f32::MIN, f32::max);
            votes.iter_mut().zip(fits).for_each(|(vote, fit)| *vote += weight * (fit - best).max(-LOUDEST_VOTE));
        }
        let turn = (0..votes.len()).max_by(|&a, &b| votes[a].total_cmp(&votes[b]))?;
        (turn != 0).then(|| self.board.unturned(turn))
    }

    /// The weight of a spot's vote on the turn. Dots, shapes and lines look the same every way up, and have none.
    fn say(&self, spot: Spot) -> f32 {
        let says = |head, class| self.sites.at(spot, head).of(class) > 0.5;
        if !says("place", "cell") {
            return f32::from(!says("margin", "none") && self.has_ink(spot));
        }
        let is_crossed = says("tip", "yes")
            || ["left_link", "top_link", "down_link"].iter().any(|head| !says(head, "none"))
            || !says("shape", "none");
        let is_near_text =
            [("left_mark", "text"), ("top_mark", "text"), ("corner", "text"), ("sum", "yes"), ("cage_top", "yes")];
        if self.has_ink(spot) && !(is_crossed && says("digit", "blank")) {
            1.0
        } else {
            HEARSAY * f32::from(is_near_text.iter().any(|(head, class)| says(head, class)))
        }
    }

    /// Whether the board has glyphs that show which way is up.
    pub fn is_oriented(&self) -> bool {
        Spot::all(self.board.rows, self.board.cols, 1).filter(|&spot| self.say(spot) > HEARSAY).count() >= FEWEST_GLYPHS
    }

    fn has_ink(&self, spot: Spot) -> bool {
        self.flat.middle_contrast(spot) > FAINTEST_GLYPH
    }
}
