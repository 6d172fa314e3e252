//! A board whose place the user gives, where the finder missed it.

use image::RgbImage;

use super::{Board, Findings, grow::Lattice};
use crate::Error;
use crate::input::geometry::{Outline, Perspective, Point, Quad};

const SIDES: std::ops::RangeInclusive<usize> = 4..=64;
/// In pixels. Nothing can be read in a smaller cell.
const LEAST_CELL: f32 = 4.0;
/// How far off the picture a corner may lie, as a share of its size: a photo may cut one off.
const OVERHANG: f32 = 0.25;

impl Outline {
    /// The board within this outline, as if the finder had found it and no other.
    pub(crate) fn findings(&self, image: &RgbImage) -> Result<Findings, Error> {
        self.check(image).map_err(Error::BadOutline)?;
        let mut board =
            self.board().filter(|board| board.cell_size() >= LEAST_CELL).ok_or(Error::BadOutline("too small"))?;
        board.snap_to_lines(image);
        Ok(Findings::of(vec![board]))
    }

    /// Just where it is given.
    pub(crate) fn board(&self) -> Option<Board> {
        Board::over(&self.centres()?, true)
    }

    fn check(&self, image: &RgbImage) -> Result<(), &'static str> {
        let is_within = |at: f32, length: u32| (-OVERHANG..=1.0 + OVERHANG).contains(&(at / length as f32));
        let corner = |index: usize| Point::new(self.corners[index % 4][0], self.corners[index % 4][1]);
        let turns = [0, 1, 2, 3].map(|i| (corner(i + 1) - corner(i)).cross(corner(i + 2) - corner(i + 1)));
        if !SIDES.contains(&self.rows) || !SIDES.contains(&self.cols) {
            Err("not 4 to 64 cells a side")
        } else if !self.corners.iter().all(|&[x, y]| is_within(x, image.width()) && is_within(y, image.height())) {
            Err("off the picture")
        } else if !turns.iter().all(|turn| turn * turns[0] > 0.0) {
            Err("twisted or dented")
        } else {
            Ok(())
        }
    }

    fn centres(&self) -> Option<Lattice> {
        let perspective = Perspective::onto(Quad::from_arrays(self.corners))?;
        let share = |index: i32, count: usize| (index as f32 + 0.5) / count as f32;
        let centre = |(x, y)| ((x, y), perspective.point(Point::new(share(x, self.cols), share(y, self.rows))));
        Some((0..self.rows as i32).flat_map(|y| (0..self.cols as i32).map(move |x| (x, y))).map(centre).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TILTED: [[f32; 2]; 4] = [[20.0, 30.0], [180.0, 20.0], [190.0, 170.0], [10.0, 180.0]];

    fn board(corners: [[f32; 2]; 4], rows: usize) -> Result<Board, String> {
        let findings = Outline { corners, rows, cols: 9 }.findings(&RgbImage::new(200, 200));
        findings.map(|mut findings| findings.boards.remove(0)).map_err(|error| error.to_string())
    }

    #[test]
    fn the_board_fills_its_outline_whichever_way_round_that_runs() {
        let [a, b, c, d] = TILTED;
        for corners in [TILTED, [c, b, a, d]] {
            for (found, [x, y]) in board(corners, 9).unwrap().outline().0.into_iter().zip(TILTED) {
                assert!(found.distance(Point::new(x, y)) < 0.5);
            }
        }
    }

    #[test]
    fn an_impossible_outline_is_refused() {
        let [a, b, c, d] = TILTED;
        let refusal = |corners, rows| board(corners, rows).err().unwrap();
        assert!(refusal([a, c, b, d], 9).contains("twisted"));
        assert!(refusal([a, b, c, [f32::NAN, 0.0]], 9).contains("off the picture"));
        assert!(refusal(TILTED, 0).contains("4 to 64"));
        assert!(refusal(TILTED.map(|corner| corner.map(|at| at / 20.0)), 9).contains("too small"));
    }
}
