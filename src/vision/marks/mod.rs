//! Reads what is printed at each site of a board into a [`Drawing`]. It knows no rules.

mod families;
mod hands;
mod handwriting;
mod hidden;
mod ink;
mod leftover;
mod likely_sums;
mod looks;
mod margins;
mod markers;
mod play;
mod rectify;
mod ruled_gaps;
mod settle;
mod shading;
mod sites;
mod strays;
mod strings;
mod strips;
mod sums;
mod symbols;
#[cfg(test)]
mod tests;
mod twins;
mod typed;
mod writing;

use image::RgbImage;
use ndarray::Array2;

use self::settle::Settled;
use crate::Error;
use crate::puzzle::transcript::{Drawing, Site, Spot};
use crate::vision::Network;
use crate::vision::lattice::Board;

/// The share of cage sums that are read surely when a board is the right way round.
const LEGIBLE_SUMS: f32 = 0.6;
/// The turn that swaps rows and columns.
const FLIP: usize = 7;

pub(crate) struct MarkReader {
    sites: Network,
    strings: Network,
    hands: Network,
    sums: Network,
}

impl Default for MarkReader {
    fn default() -> Self {
        Self { sites: sites::network(), strings: strings::network(), hands: hands::network(), sums: sums::network() }
    }
}

pub(crate) struct Marked {
    /// The board, set upright and cut to its true extent.
    pub board: Board,
    pub drawing: Drawing,
    /// Whether its own glyphs show which way is up.
    pub is_oriented: bool,
}

impl Marked {
    /// The board and its margin as the `sites` model saw them.
    pub fn flattened(&self, image: &RgbImage) -> RgbImage {
        rectify::Rectified::of(image, &self.board).picture()
    }
}

impl MarkReader {
    pub fn read(&self, image: &RgbImage, board: &Board) -> Result<Marked, Error> {
        let marked = self.read_settled(image, settle::settle(&self.sites, image, board)?)?;
        // Sums stay in the top left corner when a board is flipped about its diagonal, and are too small to vote well.
        let digits = marked.drawing.marks.keys().filter(|site| matches!(site, Site::Digit(_))).count();
        let is_in_doubt = |&legibility: &f32| legibility < LEGIBLE_SUMS && digits < 2 * marked.drawing.rows;
        let Some(legibility) = marked.drawing.sum_legibility().filter(is_in_doubt) else {
            return Ok(marked);
        };
        let flipped = self.read_as_given(image, marked.board.unturned(FLIP))?;
        Ok(if flipped.drawing.sum_legibility().is_some_and(|other| other > legibility) { flipped } else { marked })
    }

    /// The other ways to take a board, should it not solve: as the picture has it upright, as hexagons, and without
    /// the empty rows that a grid on the back of the page has added to it.
    pub fn other_placements(
        &self,
        image: &RgbImage,
        Marked { board, drawing, .. }: &Marked,
    ) -> Result<Vec<Marked>, Error> {
        if board.is_hex {
            return Ok(Vec::new());
        }
        let turn = Some(board.turn_in_picture()).filter(|&turn| turn != 0);
        let upright = turn.map(|turn| Settled::look(&self.sites, image, board.unturned(turn))).transpose()?;
        let hex = settle::as_hex(&self.sites, image, board)?;
        let (side, spare) = (board.rows.min(board.cols), board.rows.abs_diff(board.cols) as i32);
        let starts = [(0, 0), if board.rows > board.cols { (spare, 0) } else { (0, spare) }];
        let holds_every_digit = |&(top, left): &(i32, i32)| {
            let is_within =
                |spot: &Spot| [spot.row - top, spot.col - left].iter().all(|at| (0..side as i32).contains(at));
            spare > 0 && drawing.marks.keys().all(|site| !matches!(site, Site::Digit(spot) if !is_within(spot)))
        };
        let square =
            starts.into_iter().find(holds_every_digit).map(|(top, left)| board.reframed(top, left, side, side));
        let square = square.map(|square| settle::settle(&self.sites, image, &square)).transpose()?;
        upright.into_iter().chain(hex).chain(square).map(|settled| self.read_settled(image, settled)).collect()
    }

    /// The likeliest text in a picture of one cell at the size of a crop, and its probability.
    pub fn read_glyph(&self, greys: &Array2<f32>) -> Result<Option<(String, f32)>, Error> {
        Ok(strings::read_crop(&self.strings, &strings::levelled(greys))?.into_iter().next())
    }

    /// Reads a board whose extent and way up are known.
    pub fn read_as_given(&self, image: &RgbImage, board: Board) -> Result<Marked, Error> {
        self.read_settled(image, Settled::look(&self.sites, image, board)?)
    }

    fn read_settled(&self, image: &RgbImage, settled: Settled) -> Result<Marked, Error> {
        let is_oriented = settled.is_oriented();
        let Settled { board, flat, sites } = settled;
        let mut drawing = Drawing { is_hex: board.is_hex, ..Drawing::new(board.rows, board.cols) };
        drawing.absent =
            drawing.spots().filter(|&spot| sites.at(spot, "place").of("cell") < 0.5 || flat.is_black(spot)).collect();
        drawing.holes = drawing.spots().filter(|&spot| sites.at(spot, "place").of("hole") > 0.5).collect();
        drawing.play.may_be_on_screen = typed::may_be_on_screen(&board);
        let is_light_on_dark = flat.is_light_on_dark;
        let strings =
            strings::StringReader { network: &self.strings, image, board: &board, is_light_on_dark, within: None };
        let strips = strips::StripReader { image, board: &board, is_light_on_dark };
        let close = hands::look(&strips, &self.hands, &play::worth_a_look(&drawing, &sites, &flat))?;
        let opinions = play::Opinions { sites: &sites, close };
        let written = handwriting::written_shares(&drawing, &opinions, &flat);
        let writing = writing::Writing { sites: &sites, opinions: &opinions, flat: &flat, strings: &strings, written };
        writing.add_digits(&mut drawing)?;
        symbols::add_shapes(&mut drawing, &sites);
        // Flattening a hex board shears its rows apart, which leaves only the cells' own contents whole.
        if !board.is_hex {
            symbols::add_symbols(&mut drawing, &sites, &flat);
            let gaps = ruled_gaps::ruled_gaps(&drawing);
            drawing.absent.extend(gaps);
            shading::add_shading(&mut drawing, &sites, &flat);
            sums::add_sums(&mut drawing, &writing, &strips, &self.sums)?;
            drawing.join_split_cages();
            writing.add_clues(&mut drawing)?;
            margins::add_margins(&mut drawing, &writing, &self.sites)?;
            markers::add_markers(&mut drawing, &sites, &self.sites, image, &strings)?;
        }
        drawing.second_ink = typed::second_ink(&drawing, &opinions, &flat);
        looks::add_looks(&mut drawing, &sites, &flat);
        drawing.hidden = hidden::hidden_cells(&drawing, &flat);
        drawing.hidden.extend(margins::cut_off(&drawing, &flat));
        drawing.suspects = strays::suspects(&drawing, &sites, &flat);
        Ok(Marked { board, drawing, is_oriented })
    }
}
