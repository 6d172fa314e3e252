//! Draws a puzzle cleanly, with every mark, so that a reading can be checked against its page.

mod board;
mod captions;
mod geometry;
mod margins;
mod marks;
mod raster;
mod scene;
mod svg;
#[cfg(test)]
mod tests;

use image::RgbImage;

use self::geometry::Geometry;
use self::scene::Scene;
use crate::Error;
use crate::puzzle::{Digits, Puzzle};
use crate::rules::kinds;

/// A puzzle drawn with its title, marks and rules.
///
/// ```
/// use gridlift::{Rendering, puzzle::Puzzle};
///
/// let puzzle = Puzzle::from_json(r#"{"version": 1, "givens": ["1...", "..2.", ".3..", "...4"]}"#)?;
/// assert!(Rendering::new(&puzzle, None)?.to_svg().starts_with("<svg"));
/// # Ok::<(), gridlift::Error>(())
/// ```
pub struct Rendering(Scene);

impl Rendering {
    /// Draws `puzzle`, and in its empty cells `solution` if there is one, or else its written entries.
    ///
    /// # Errors
    ///
    /// If the puzzle is not [valid](Puzzle::validate).
    pub fn new(puzzle: &Puzzle, solution: Option<&Digits>) -> Result<Self, Error> {
        let Self(mut scene) = Self::without_captions(puzzle, solution)?;
        captions::draw(&mut scene, puzzle, &kinds::draw(puzzle));
        Ok(Self(scene))
    }

    /// Like [`Rendering::new`], without the title, word lists and rules, for a page that sets those itself.
    pub fn without_captions(puzzle: &Puzzle, solution: Option<&Digits>) -> Result<Self, Error> {
        puzzle.validate()?;
        let geometry = Geometry::new(puzzle);
        let figures = kinds::draw(puzzle);
        let mut scene = Scene::default();
        board::draw(&mut scene, &geometry, solution);
        marks::draw(&mut scene, &geometry, &figures);
        margins::draw(&mut scene, &geometry, &figures);
        Ok(Self(scene))
    }

    /// The drawing as an SVG document that needs no font. A cell is 72 units wide. The origin is the first cell's
    /// top left, or on a hex board its centre.
    pub fn to_svg(&self) -> String {
        svg::write(&self.0)
    }

    /// The drawing in pixels, 72 to a cell.
    ///
    /// # Errors
    ///
    /// If it would be past the [limits](crate::Limit) on a picture's size.
    pub fn to_image(&self) -> Result<RgbImage, Error> {
        raster::paint(&self.0)
    }
}
