//! Tells a picture of one grid alone from a page with room for a heading.

use super::gaps;
use super::marks::Marked;
use crate::input::Page;

/// A board that spans this share of its picture leaves no room for another puzzle.
const CLOSE_UP: f32 = 0.45;
/// A heading with its rules takes at least so many cells above its board.
const HEADROOM: f32 = 3.0;

/// The page's one whole board, if that fills the picture, shows which way is up, and has no text above it.
pub(crate) fn close_up<'a>(page: &Page, marked: &'a [Marked]) -> Option<&'a Marked> {
    let mut whole = marked.iter().filter(|marked| !gaps::is_scrap(&marked.board, page));
    let (only @ Marked { board, is_oriented, .. }, None) = (whole.next()?, whole.next()) else { return None };
    let (width, height) = (page.size.0 as f32, page.size.1 as f32);
    let above = board.point(board.cols as f32 / 2.0, -HEADROOM);
    let has_headroom = (0.0..width).contains(&above.x) && (0.0..height).contains(&above.y);
    let share = board.cell_size() * board.rows as f32 / width.max(height);
    (share >= CLOSE_UP && !has_headroom && *is_oriented && page.text.is_empty()).then_some(only)
}
