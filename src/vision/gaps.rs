//! Says why a grid gave no puzzle, and what to do about it.

use crate::input::Page;
use crate::input::geometry::Point;
use crate::puzzle::transcript::{Drawing, Mark, Site};
use crate::vision::lattice::Board;
use crate::vision::marks::Marked;

/// With fewer clues than this, a grid is a table or a pattern, and not worth a warning.
const FEWEST_CLUES: usize = 4;

/// In pixels. Across a smaller picture, a grid with a margin has cells too small for their digits.
const SMALLEST_PICTURE: u32 = 150;
/// A picture whose brightest parts are below this level shows little but noise.
const DARK: f32 = 50.0;

/// Whether a grid has clues or, as a crossnumber may, only boxes and shading.
pub(crate) fn may_be_puzzle(drawing: &Drawing) -> bool {
    let is_shaded = drawing.marks.keys().any(|site| matches!(site, Site::Shade(_)));
    let is_pattern = is_shaded && thick_lines(drawing) >= 3 * drawing.rows && drawing.rows == 9;
    (clue_count(drawing) >= FEWEST_CLUES || is_pattern) && !is_table(drawing)
}

/// Whether a third of the cells hold text that is neither a digit nor a list of them, as in a table of hints.
fn is_table(drawing: &Drawing) -> bool {
    let is_text =
        |(site, mark): &(&Site, &Mark)| matches!((site, mark), (Site::Digit(_) | Site::Label(_), Mark::Text(_)));
    3 * drawing.marks.iter().filter(is_text).count() > drawing.rows * drawing.cols && !drawing.lists_candidates()
}

fn thick_lines(drawing: &Drawing) -> usize {
    drawing.borders.values().filter(|&&odds| odds > 0.0).count()
}

fn clue_count(drawing: &Drawing) -> usize {
    // A strip may be a grid that shows through from the back of the page, with the words in front of it for marks.
    let is_strip = drawing.rows.abs_diff(drawing.cols) > 1;
    let is_clue = |(site, mark): &(&Site, &Mark)| {
        !matches!(site, Site::Shade(_) | Site::Contrast(_) | Site::Caged(_))
            && !matches!(mark, Mark::Strange)
            && (!is_strip || drawing.is_sure(site))
    };
    drawing.marks.iter().filter(is_clue).count() + drawing.drawn.iter().map(|figure| figure.cells.len()).sum::<usize>()
}

/// A warning for a grid that looks like a sudoku and gave no puzzle.
pub(crate) fn why_not_read(Marked { board, drawing, .. }: &Marked, page: &Page) -> Option<String> {
    if clue_count(drawing) < FEWEST_CLUES || (thick_lines(drawing) < board.rows.min(board.cols) && !board.is_hex) {
        return None;
    }
    let place = place_in_words(board.outline().at(0.5, 0.5), page);
    let cause = match cut_side(board, page) {
        Some(side) if board.rows != board.cols || board.rows < 9 => {
            format!("is cut off at the {side}: take the picture again with all of it in view")
        }
        _ if !board.is_rectangle || board.rows != board.cols => {
            "is of no shape that gridlift knows; if a part is hidden, take the picture again".into()
        }
        _ => "has no boxes or equal regions, and was not read".into(),
    };
    Some(format!("the grid of {}x{} cells {place} of the picture {cause}", board.rows, board.cols))
}

/// Which ninth of the picture holds a point.
fn place_in_words(Point { x, y }: Point, page: &Page) -> &'static str {
    const PLACES: [[&str; 3]; 3] = [
        ["at the top left", "at the top", "at the top right"],
        ["on the left", "in the middle", "on the right"],
        ["at the bottom left", "at the bottom", "at the bottom right"],
    ];
    let third = |at: f32, length: u32| ((3.0 * at / length as f32) as usize).min(2);
    PLACES[third(y, page.size.1)][third(x, page.size.0)]
}

/// Whether a grid is the part of a neighbour that reaches into the picture.
pub(crate) fn is_scrap(board: &Board, page: &Page) -> bool {
    board.rows.abs_diff(board.cols) > 1 && cut_side(board, page).is_some()
}

/// The side of the picture beyond which the board's next row or column would lie.
fn cut_side(board: &Board, page: &Page) -> Option<&'static str> {
    let beyond = board.quad([-0.6, -0.6, board.cols as f32 + 0.6, board.rows as f32 + 0.6]);
    let middles = [(0.5, 0.0), (1.0, 0.5), (0.5, 1.0), (0.0, 0.5)].map(|(across, down)| beyond.at(across, down));
    let (width, height) = (page.size.0 as f32, page.size.1 as f32);
    let overshoots = middles
        .iter()
        .flat_map(|&Point { x, y }| [(-y, "top"), (x - width, "right"), (y - height, "bottom"), (-x, "left")]);
    overshoots.filter(|(overshoot, _)| *overshoot > 0.0).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, side)| side)
}

/// What to try with a page that gave no puzzle.
pub(crate) fn advice(page: &Page) -> &'static str {
    let sample = page.image.iter().step_by(page.image.len() / 10_000 + 1);
    let brightest = super::quantile(&sample.map(|&level| f32::from(level)).collect::<Vec<_>>(), 0.99);
    if page.is_blank() {
        "it is blank: check that this is the right file, and the printed side of the paper"
    } else if !page.text.is_empty() {
        "a grid is read only with all its lines and some clues: check that these are the pages with the puzzles"
    } else if page.size.0.min(page.size.1) < SMALLEST_PICTURE {
        "the picture is very small: use the original, and not a thumbnail"
    } else if brightest < DARK && page.has_pixels() {
        "the picture is very dark: take it again in more light"
    } else {
        "take the picture from straight above, sharp and evenly lit, with the whole grid in view and filling most of it"
    }
}

/// The warning for a puzzle's heading that no grid follows.
pub(crate) fn without_grid(heading: &str) -> String {
    format!("no grid was found for {heading:?}")
}

#[cfg(test)]
mod tests {
    use image::RgbImage;

    use super::*;
    use crate::puzzle::transcript::Spot;

    fn with_labels(rows: usize, cols: usize, sureness: f32) -> Drawing {
        let mut drawing = Drawing::new(rows, cols);
        for spot in Spot::all(2, 3, 0) {
            drawing.add(Site::Label(spot), vec![(Some(Mark::Text("A".into())), sureness), (None, 1.0 - sureness)]);
        }
        drawing
    }

    #[test]
    fn advice_names_what_is_wrong_with_the_picture() {
        for (side, level, word) in [(400, 0, "blank"), (90, 255, "small"), (400, 30, "dark"), (400, 200, "whole grid")]
        {
            let image = RgbImage::from_fn(side, side, |x, _| image::Rgb([level / (1 + x as u8 % 2); 3]));
            assert!(advice(&Page::of_picture(1, image)).contains(word), "{word}");
        }
    }

    #[test]
    fn a_place_is_named_even_beyond_the_picture() {
        let page = Page::of_picture(1, RgbImage::new(300, 600));
        let places =
            [(150.0, 300.0), (-5.0, 100.0), (400.0, 700.0)].map(|(x, y)| place_in_words(Point { x, y }, &page));
        assert_eq!(places, ["in the middle", "at the top left", "at the bottom right"]);
    }

    #[test]
    fn a_strip_with_only_unsure_marks_is_no_puzzle() {
        let drawings = [with_labels(14, 4, 0.7), with_labels(14, 4, 0.99), with_labels(9, 9, 0.7)];
        assert_eq!(drawings.each_ref().map(may_be_puzzle), [false, true, true]);
    }
}
