//! Draws a puzzle cleanly, with every mark, so that a reading can be checked against its page.

mod areas;
mod board;
mod captions;
mod geometry;
mod margins;
mod paths;
mod raster;
mod scene;
mod svg;
mod symbols;
#[cfg(test)]
mod tests;
mod walkthrough;

use image::RgbImage;

use self::geometry::Geometry;
use self::scene::Scene;
pub use self::walkthrough::walkthrough;
use crate::Error;
use crate::puzzle::{Digits, Figure, Puzzle, Shape, Sort};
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
        captions::draw(&mut scene, puzzle, &kinds::all_figures(puzzle));
        Ok(Self(scene))
    }

    /// Like [`Rendering::new`], without the title, word lists and rules, for a page that sets those itself.
    pub fn without_captions(puzzle: &Puzzle, solution: Option<&Digits>) -> Result<Self, Error> {
        puzzle.validate()?;
        let geometry = Geometry::new(puzzle);
        let figures: Vec<_> = kinds::all_figures(puzzle).iter().flat_map(Figure::spelt_out).collect();
        let mut scene = Scene::default();
        board::draw(&mut scene, &geometry, &figures, solution);
        draw_figures(&mut scene, &geometry, &figures);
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

/// Draws the figures that lie on the board.
fn draw_figures(scene: &mut Scene, geometry: &Geometry, figures: &[Figure]) {
    areas::draw_shading(scene, geometry, figures);
    // A thick line must not hide a thin one.
    let mut figures = Vec::from_iter(figures);
    let thickness = |figure: &Figure| if figure.is_path() { figure.thickness() } else { 0.0 };
    figures.sort_by(|a, b| thickness(b).total_cmp(&thickness(a)));
    for figure in figures {
        match figure.sort {
            Sort::Shading | Sort::Margin | Sort::Words => {}
            Sort::Cage => areas::draw_cage(scene, geometry, figure),
            Sort::Cell if figure.shape == Some(Shape::Sum) => areas::draw_sum(scene, geometry, figure),
            Sort::Line | Sort::Thermo | Sort::Arrow | Sort::Link => paths::draw(scene, geometry, figure),
            Sort::Cell | Sort::Pointer | Sort::Edge | Sort::Corner => symbols::draw(scene, geometry, figure),
        }
    }
}
