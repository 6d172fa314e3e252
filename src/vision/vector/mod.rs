//! Reads a board on a vector page from the page's own paths and letters.
//!
//! Small ink that is no plain shape or letter takes the mark that the pixels show at its site. A board with larger
//! ink of that sort, as in a scan, is left to the pixels altogether.

mod areas;
mod borders;
mod glyphs;
mod grids;
mod labels;
mod lines;
mod margins;
mod outright;
mod piece;
mod ruling;
mod shapes;
mod sheet;
mod upright;

use std::collections::BTreeSet;

pub(crate) use self::glyphs::Glyphs;
pub(crate) use self::outright::read_outright;
use self::sheet::{Sheet, spot_at};
pub(crate) use self::upright::turn;
use super::lattice::Board;
use crate::input::artwork::Painting;
use crate::input::geometry::{Point, Rect};
use crate::puzzle::transcript::{Cause, Drawing, Mark, Site, Suspect, log_odds};

/// In cell widths. Ink that is larger lies at more than one site, and ink that is smaller is a speck.
const LARGEST_BLOT: f32 = 1.05;
const SMALLEST_BLOT: f32 = 0.05;

/// The exact drawing of `board`, which is one of the page's `boards`. `seen` is what its pixels show.
pub(crate) fn read(artwork: &[Painting], board: &Board, boards: &[Board], seen: &Drawing) -> Option<Drawing> {
    let is_one_square = seen.rows == seen.cols && !seen.is_hex && seen.absent.is_empty();
    let mut sheet = Sheet::around(board, boards, Some(artwork).filter(|all| is_one_square && !all.is_empty())?)?;
    take_all(&mut sheet, seen).filter(|drawing| has_same_digits(drawing, seen))
}

/// What is on a sheet. That is left with the ink which only the pixels can tell.
fn take_all(sheet: &mut Sheet, seen: &Drawing) -> Option<Drawing> {
    let mut drawing = Drawing {
        is_exact: true,
        borders: seen.borders.clone(),
        colour_borders: seen.colour_borders.clone(),
        second_ink: seen.second_ink.clone(),
        ..Drawing::new(seen.rows, seen.cols)
    };
    let frame = sheet.frame();
    areas::take_grid(sheet);
    let grounds = areas::take_shading(sheet, &mut drawing);
    areas::take_cages(sheet, &mut drawing);
    labels::take_stars(sheet, seen, &mut drawing);
    let bodies = shapes::take_bodies(sheet, &grounds);
    let (mut bodies, outside): (Vec<_>, Vec<_>) =
        bodies.into_iter().partition(|body| frame.contains(body.bounds.centre()));
    labels::take_slashes(sheet, &mut drawing);
    drawing.drawn = lines::take_lines(sheet, &mut bodies, &drawing);
    labels::place_bodies(sheet, bodies, &mut drawing);
    labels::place_words(sheet, seen, &mut drawing)?;
    let is_large = |bounds: &Rect| bounds.size().x.max(bounds.size().y) > LARGEST_BLOT;
    let all_ink = sheet.pieces.iter().map(|piece| piece.bounds).chain(sheet.blots.iter().copied());
    if all_ink.filter(is_large).any(|bounds| piece::gap(frame, bounds) < -0.25) {
        return None;
    }
    margins::read_margins(sheet, &outside, seen, &mut drawing);
    let taken: BTreeSet<Site> = drawing.marks.keys().copied().collect();
    for blot in sheet.pieces.iter().map(|piece| piece.bounds).chain(sheet.blots.iter().copied()) {
        let sites = add_blot(blot, seen, &mut drawing);
        sheet
            .strays
            .extend((!sites.is_empty() && sites.iter().all(|site| taken.contains(site))).then(|| blot.centre()));
    }
    let suspect = |&at: &Point| Suspect { spot: spot_at(at), cause: Cause::StrayInk, strength: log_odds(1.0) };
    drawing.suspects = sheet.strays.iter().map(suspect).collect();
    Some(drawing)
}

/// Gives the sites whose marks stand for it.
fn add_blot(blot: Rect, seen: &Drawing, drawing: &mut Drawing) -> Vec<Site> {
    let (middle, spot) = (blot.centre(), spot_at(blot.centre()));
    let sites = match shapes::site_near(middle, 0.2, seen.rows) {
        _ if blot.size().length() < SMALLEST_BLOT => return Vec::new(),
        Some(Site::Corner(spot)) => vec![Site::Corner(spot), Site::Slash(spot)],
        Some(site @ Site::Edge(_)) => vec![site],
        Some(_) => vec![Site::Shape(spot), Site::Digit(spot)],
        None => vec![Site::Shape(spot), Site::Sum(spot), Site::Label(spot)],
    };
    let shown: Vec<Site> = sites.iter().copied().filter(|site| seen.marks.contains_key(site)).collect();
    if shown.is_empty() {
        drawing.marks.entry(sites[0]).or_insert(Mark::Strange);
        return vec![sites[0]];
    }
    shown.iter().for_each(|&site| drawing.take_over(seen, site));
    shown
}

/// A font may give wrong names to its letters, and then few of them are what the pixels show.
fn has_same_digits(drawing: &Drawing, seen: &Drawing) -> bool {
    let givens = seen.marks.iter().filter(|(_, mark)| matches!(mark, Mark::Given(_)));
    let (same, other): (Vec<_>, Vec<_>) = givens.partition(|(site, mark)| drawing.marks.get(site) == Some(mark));
    let is_large_text = |(site, mark): (&Site, &Mark)| matches!((site, mark), (Site::Digit(_), Mark::Text(_)));
    let counts_otherwise = seen.rows > 9 && drawing.marks.iter().any(is_large_text);
    (other.len() <= same.len() || other.len() < 6) && !counts_otherwise
}
