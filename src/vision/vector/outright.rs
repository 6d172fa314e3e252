//! Reads a vector page without painting it.
//!
//! That is done only where the pixels could add nothing. Any page that leaves a question open is painted after all.

use std::sync::Arc;

use itertools::Itertools;

use super::sheet::{MARGIN, Sheet};
use super::{Glyphs, borders, grids, take_all};
use crate::input::Page;
use crate::input::artwork::{Letter, Painting, Trace};
use crate::input::geometry::{Outline, Rect};
use crate::puzzle::Symbol;
use crate::puzzle::transcript::{Drawing, Frame, Mark, Site};
use crate::vision::lattice::{Board, sort_for_reading};
use crate::vision::marks::{MarkReader, Marked};

/// The points of a few rules and boxes, and fewer than the smallest grid has. More beside the boards may be a board of
/// another shape, or outlined letters.
const MOST_POINTS_ELSEWHERE: usize = 12;
/// More of `|`, `+` and `_` than this may be a grid that is typed.
const MOST_TYPED_RULES: usize = 20;
/// In cell widths. A letter that is taller may be a given.
const LARGE: f32 = 0.33;
/// With givens in so many shaded cells, the shading may tell those from a player's digits.
const FEWEST_TINTED: usize = 4;

/// What a font calls a letter, and its outline.
type Glyph<'a> = (&'a str, &'a Arc<[Trace]>);

/// The page's boards in reading order, or `None` if its pixels are needed.
pub(crate) fn read_outright(page: &Page, reader: &MarkReader, known: &Glyphs) -> Option<Vec<Marked>> {
    let letters =
        page.artwork.iter().filter_map(|own| if let Painting::Letter(letter) = own { Some(letter) } else { None });
    let letters: Vec<&Letter> = letters.collect();
    let is_upright =
        |Letter { baseline: [start, end], .. }: &&Letter| (end.y - start.y).abs() < 0.01 * (end.x - start.x);
    let is_plain = page.is_text_exact
        && page.illegible.is_empty()
        && page.typing.is_empty()
        && !letters.is_empty()
        && letters.iter().all(is_upright)
        && letters.iter().filter(|letter| "|+_".contains(&letter.text)).count() <= MOST_TYPED_RULES
        && !page.artwork.iter().any(|painting| matches!(painting, Painting::Picture(_)));
    let grids = is_plain.then(|| grids::grids(&page.artwork)).filter(|grids| explain_all(grids, page))?;
    let board = |&(Rect { min, max }, size): &(Rect, usize)| {
        Outline { corners: [[min.x, min.y], [max.x, min.y], [max.x, max.y], [min.x, max.y]], rows: size, cols: size }
            .board()
    };
    let mut boards: Vec<Board> = grids.iter().map(board).collect::<Option<_>>()?;
    sort_for_reading(&mut boards);
    let marked: Vec<Marked> = boards.iter().map(|board| read(board, &boards, &page.artwork)).collect::<Option<_>>()?;
    let digits: Vec<Vec<_>> =
        marked.iter().map(|own| one_of_each_digit(&own.board, &letters)).collect::<Option<_>>()?;
    let mut glyphs = digits.into_iter().flatten().unique_by(|&(text, shape)| (text, Arc::as_ptr(shape)));
    glyphs.all(|(text, shape)| known.shows(shape, text, reader)).then_some(marked)
}

/// Whether these grids lie on the page and apart, with next to nothing drawn beyond their margins.
fn explain_all(grids: &[(Rect, usize)], page: &Page) -> bool {
    let grown = |&(frame, size): &(Rect, usize), cells: f32| frame.grown(cells * frame.size().x / size as f32);
    let is_on_page = |(Rect { min, max }, _): &(Rect, usize)| {
        min.x.min(min.y) >= 0.0 && max.x <= page.size.0 as f32 && max.y <= page.size.1 as f32
    };
    let are_apart = grids.iter().tuple_combinations().all(|(a, b)| super::piece::gap(grown(a, 0.2), b.0) > 0.0);
    let traces =
        page.artwork.iter().flat_map(|own| if let Painting::Path(path) = own { &path.traces[..] } else { &[] });
    let is_elsewhere = |trace: &&Trace| {
        let bounds = Rect::around(trace.points.iter().copied());
        // What is larger and lies in a margin is passed over there.
        let holds = |grid: &(Rect, usize)| {
            let is_small = bounds.size().length() < 2.5 * grid.0.size().x / grid.1 as f32;
            [bounds.min, bounds.max].iter().all(|&at| grown(grid, if is_small { MARGIN } else { 1.0 }).contains(at))
        };
        !grids.iter().any(holds)
    };
    let elsewhere: usize = traces.filter(is_elsewhere).map(|trace| trace.points.len()).sum();
    grids.iter().all(is_on_page) && are_apart && elsewhere <= MOST_POINTS_ELSEWHERE
}

fn read(board: &Board, boards: &[Board], artwork: &[Painting]) -> Option<Marked> {
    let mut sheet = Sheet::around(board, boards, artwork)?;
    let lines = Drawing { borders: borders::borders(&sheet)?, ..Drawing::new(board.rows, board.cols) };
    let drawing = take_all(&mut sheet, &lines)?;
    let is_all_taken = sheet.pieces.is_empty() && sheet.blots.is_empty() && sheet.strays.is_empty();
    let has_regions = matches!(&Frame::all(&drawing)[..], [only] if only.is_printed && only.doubts.is_empty());
    let is_settled = is_all_taken && !sheet.has_open_question && has_regions && !needs_an_eye(&drawing);
    is_settled.then(|| Marked { board: board.clone(), drawing, is_oriented: true })
}

/// Whether a cell may be blacked out, or hold something else than a given, or a tint may mark the givens.
fn needs_an_eye(drawing: &Drawing) -> bool {
    let shade = |spot| drawing.looks.get(&Site::Shade(spot)).map(|look| look.colour);
    let digit = |spot| drawing.marks.get(&Site::Digit(spot));
    let shaded = drawing.spots().filter(|&spot| shade(spot).is_some());
    let tinted = shaded.clone().filter(|&spot| digit(spot).is_some()).count();
    drawing.spots().filter_map(shade).any(|colour| colour.iter().all(|&level| level < 100))
        || drawing.spots().filter_map(digit).any(|mark| !matches!(mark, Mark::Given(Symbol::Digit(_))))
        || (tinted >= FEWEST_TINTED && shaded.count() <= tinted + 1)
}

/// The glyphs of a board's large digits. `None` if those are in more than one type, as a player's may be.
fn one_of_each_digit<'a>(board: &Board, letters: &[&'a Letter]) -> Option<Vec<Glyph<'a>>> {
    let (frame, least) = (Rect::around(board.outline().0), LARGE * board.cell_size());
    let large =
        letters.iter().filter(|letter| frame.contains(letter.bounds.centre()) && letter.bounds.size().y > least);
    let is_one_type = large.clone().map(|letter| (letter.colour, letter.size.round())).all_equal();
    let glyphs: Vec<_> = large.map(|letter| Some((&*letter.text, letter.shape.as_ref()?))).collect::<Option<_>>()?;
    let glyphs = glyphs.into_iter().unique_by(|&(text, shape)| (text, Arc::as_ptr(shape))).collect_vec();
    (is_one_type && glyphs.iter().map(|(text, _)| text).all_unique()).then_some(glyphs)
}
