//! Puts the words and the shapes that lie on a board at their sites.

use itertools::Itertools;

use super::piece::{gap, off_line};
use super::shapes::{Body, OFF_SITE, site_near};
use super::sheet::{Sheet, Word, centre, spot_at};
use crate::input::geometry::Point;
use crate::puzzle::transcript::{Drawing, Look, Mark, Site};
use crate::puzzle::{Direction, Symbol};

/// From this height on, a digit in the middle of a cell is a given.
const LARGE: f32 = 0.33;
/// Small words that stand closer than this are one label, as a quadruple's digits are.
const LABEL_GAP: f32 = 0.12;

/// A shape that is at no site, or at one that is taken, is left as a blot.
pub(super) fn place_bodies(sheet: &mut Sheet, bodies: Vec<Body>, drawing: &mut Drawing) {
    for body in bodies {
        let site = site_near(body.bounds.centre(), OFF_SITE, sheet.size).filter(|_| body.spots().len() < 2);
        match site.filter(|site| !drawing.marks.contains_key(site)) {
            Some(site) => drawing.put(site, body.mark(site), body.look()),
            None => sheet.blots.push(body.bounds),
        }
    }
}

/// A star may be a path or a letter of any font, so the pixels say where one stands for a digit.
pub(super) fn take_stars(sheet: &mut Sheet, seen: &Drawing, drawing: &mut Drawing) {
    let (star, frame) = (Mark::Given(Symbol::Star), sheet.frame());
    let mut take = |middle: Point| {
        sheet.has_open_question |= middle.distance(centre(spot_at(middle))) < OFF_SITE && frame.contains(middle);
        let (spot, site) = (spot_at(middle), Site::Digit(spot_at(middle)));
        let is_star = seen.marks.get(&site) == Some(&star) && middle.distance(centre(spot)) < OFF_SITE;
        drawing.marks.extend(is_star.then(|| (site, star.clone())));
        is_star
    };
    sheet.pieces.retain(|piece| !(piece.extent() < 1.0 && piece.corners().len() >= 10 && take(piece.centre())));
    sheet.words.retain(|word| word.text.chars().any(|letter| letter.is_ascii_digit()) || !take(word.centre()));
}

/// Takes the short diagonal strokes through the labels on corners, which may be broken round them.
pub(super) fn take_slashes(sheet: &mut Sheet, drawing: &mut Drawing) {
    let is_labelled = |corner: Point| sheet.words.iter().any(|word| word.centre().distance(corner) < OFF_SITE);
    sheet.pieces.retain(|piece| {
        let ([from, to], middle) = (piece.ends(), piece.centre());
        let corner = Point::new(middle.x.round(), middle.y.round());
        let is_on_diagonal = |end: &Point| {
            ((end.x - corner.x).abs() - (end.y - corner.y).abs()).abs() < 0.03 && (end.x - corner.x).abs() < 0.42
        };
        let is_slash = piece.points.len() == 2
            && piece.points.iter().all(is_on_diagonal)
            && piece.breadth() > 0.04
            && is_labelled(corner);
        let direction = if (from.x < to.x) == (from.y < to.y) { Direction::Down } else { Direction::Up };
        drawing.marks.extend(is_slash.then(|| (Site::Slash(spot_at(corner).step(-1, -1)), Mark::Slash(direction))));
        !is_slash
    });
}

/// `seen` is what the pixels show. `None` if two labels claim one site.
pub(super) fn place_words(sheet: &mut Sheet, seen: &Drawing, drawing: &mut Drawing) -> Option<()> {
    let frame = sheet.frame();
    let words: Vec<Word> = sheet.words.extract_if(.., |word| frame.contains(word.centre())).collect();
    let (large, small): (Vec<_>, Vec<_>) = words.into_iter().partition(|word| is_large(word, seen));
    sheet.has_open_question |= small.iter().any(|word| is_central(word) && given(&word.text, sheet.size).is_some());
    for word in large {
        let mark = given(&word.text, sheet.size).map_or(Mark::Text(word.text.clone()), Mark::Given);
        drawing.marks.insert(Site::Digit(spot_at(word.centre())), mark).is_none().then_some(())?;
    }
    for label in gathered(small, sheet.size, drawing) {
        let site = site_of(&label, sheet.size, drawing);
        let has_body = drawing.marks.contains_key(&site);
        let mark = match (site, label.text.as_str()) {
            (Site::Edge(_), "X" | "x") if !has_body && label.bounds.size().y > 0.6 * label.size => Mark::X,
            (Site::Edge(_), "V") if !has_body => Mark::V,
            (Site::Edge([first, second]), ">" | "<") if first.row == second.row => sign(label.text == ">"),
            (Site::Edge([first, second]), "v" | "^") if first.row != second.row => sign(label.text == "v"),
            _ => Mark::Text(label.text),
        };
        drawing.looks.entry(site).or_insert(Look { colour: label.colour, ..Look::default() });
        drawing.marks.insert(site, mark).is_none_or(|before| !matches!(before, Mark::Text(_))).then_some(())?;
    }
    Some(())
}

fn sign(points_onward: bool) -> Mark {
    if points_onward { Mark::Greater } else { Mark::Less }
}

fn is_large(word: &Word, seen: &Drawing) -> bool {
    let spot = spot_at(word.centre());
    let is_seen = matches!(seen.marks.get(&Site::Digit(spot)), Some(Mark::Given(symbol)) if given(&word.text, seen.rows) == Some(*symbol));
    is_central(word) && (word.bounds.size().y > LARGE || is_seen)
}

fn is_central(word: &Word) -> bool {
    word.centre().distance(centre(spot_at(word.centre()))) < 0.25
}

/// Past 9, a large board counts on in numbers or in letters.
fn given(text: &str, size: usize) -> Option<Symbol> {
    let value = text.parse().ok().or_else(|| u8::from_str_radix(text, 17).ok().filter(|_| text.len() == 1))?;
    (1..=size)
        .contains(&value.into())
        .then_some(Symbol::Digit(value))
        .filter(|_| text.starts_with(char::is_alphanumeric))
}

/// Words that stand close together or in one shape, as one label each, in reading order.
fn gathered(words: Vec<Word>, size: usize, drawing: &Drawing) -> Vec<Word> {
    let corner = |word: &Word| {
        let point = word.centre();
        let middle = Point::new(point.x.round(), point.y.round());
        let site = site_near(middle, OFF_SITE, size)?;
        (2.0 * point.distance(middle) < drawing.looks.get(&site)?.width?).then_some(site)
    };
    let in_order = words.into_iter().sorted_by_key(Word::reading_order);
    let mut labels: Vec<Word> = Vec::new();
    for word in in_order {
        let belongs = |label: &&mut Word| match [corner(label), corner(&word)] {
            [None, None] => {
                let is_stacked = label.gap_before(&word).is_none();
                let is_on_line = |at: f32| off_line(at) < OFF_SITE;
                let is_near_site =
                    !is_stacked || is_on_line(word.centre().x) || spot_at(word.centre()) == spot_at(label.centre());
                gap(label.bounds, word.bounds) < LABEL_GAP
                    && (label.size / word.size - 1.0).abs() < 0.05
                    && is_near_site
            }
            [first, second] => first == second,
        };
        match labels.iter_mut().find(belongs) {
            Some(label) => label.append(" ", &word),
            None => labels.push(word),
        }
    }
    labels
}

fn site_of(label: &Word, size: usize, drawing: &Drawing) -> Site {
    let (point, spot) = (label.centre(), spot_at(label.centre()));
    let within = label.bounds.grown(-0.02);
    let crosses_line = spot_at(within.min) != spot_at(within.max) || off_line(point.x).min(off_line(point.y)) < 0.06;
    let from_centre = point - centre(spot);
    let starts_top_left = from_centre.y < -0.15 && label.bounds.min.x - (spot.col as f32) < 0.25;
    let is_in_corner = from_centre.x.abs().min(from_centre.y.abs()) > 0.15;
    match site_near(point, OFF_SITE, size) {
        Some(site @ (Site::Edge(_) | Site::Corner(_))) if crosses_line => site,
        _ if starts_top_left || (is_in_corner && drawing.marks.contains_key(&Site::Caged(spot))) => Site::Sum(spot),
        _ => Site::Label(spot),
    }
}
