//! Tells the clues and the answer markers round a board from the captions that stand near it.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::piece::{Piece, gap};
use super::shapes::Body;
use super::sheet::{Sheet, Word, centre, spot_at};
use crate::input::geometry::{Point, Rect};
use crate::puzzle::transcript::{Drawing, Mark, Marker, Site, Spot};
use crate::puzzle::{Shape, Side};

/// The widest gap between the frame and a clue, or between the parts of one.
const CLUE_GAP: f32 = 0.95;
/// How far a clue's middle may lie beside that of its row or column.
const OFF_LANE: f32 = 0.22;
/// Words that stand closer than this are one phrase, in font sizes.
const PHRASE_GAP: f32 = 0.7;
/// The log odds of a marker that is drawn.
const SURE: f32 = 10.0;

/// `bodies` are the shapes outside the frame, and `seen` is what the pixels show.
pub(super) fn read_margins(sheet: &mut Sheet, bodies: &[Body], seen: &Drawing, drawing: &mut Drawing) {
    let frame = sheet.frame();
    let mut words = without_captions(std::mem::take(&mut sheet.words), frame);
    let strokes: Vec<Piece> = sheet.pieces.extract_if(.., |piece| !frame.contains(piece.centre())).collect();
    let mut ink: Vec<Rect> = sheet.blots.extract_if(.., |blot| !frame.contains(blot.centre())).collect();
    for arrow in clumps(&strokes) {
        match slant(&arrow, drawing) {
            Some((spot, down, right)) if let Some(label) = take_nearest(&mut words, Rect::around(arrow.clone())) => {
                // The corners of the margin have room for one arrow, but two may set out from any other slot.
                let mark = Mark::Slant(down, right, label);
                let displaced = drawing.marks.insert(Site::Margin(spot), mark);
                drawing.drawn.extend(displaced.and_then(|mark| drawing.figure_in_margin(spot, &mark)));
            }
            _ => ink.push(Rect::around(arrow)),
        }
    }
    let may_be_arrow = |bounds: &Rect| bounds.size().x.min(bounds.size().y) < 1.2 && bounds.size().length() < 2.5;
    sheet.has_open_question |= !ink.iter().all(may_be_arrow);
    ink.retain(may_be_arrow);
    let mut clues: BTreeMap<Spot, (String, Option<&Body>)> = BTreeMap::new();
    let is_number = |word: &&Word| word.text.bytes().all(|byte| byte.is_ascii_digit());
    let has_number = |spot| words.iter().filter(is_number).any(|word| lane_of(word.centre(), frame) == Some(spot));
    // The numbers of a side with this many are clues however far out they stand.
    let sides = lanes(sheet.size).filter(|&(.., spot)| has_number(spot)).map(|(side, ..)| side).collect_vec();
    let numbered =
        sides.iter().filter(|&side| sides.iter().filter(|&own| own == side).count() > 2).copied().collect_vec();
    let (mut far_numbers, mut lettered) = (0, Vec::new());
    for (side, index, spot) in lanes(sheet.size) {
        let is_in_lane = |bounds: &Rect| lane_of(bounds.centre(), frame) == Some(spot);
        let mut own: Vec<&Word> = words.iter().filter(|word| is_in_lane(&word.bounds)).collect();
        own.sort_by(|a, b| gap(frame, a.bounds).total_cmp(&gap(frame, b.bounds)));
        let arrow = ink.iter().filter(|bounds| is_in_lane(bounds)).map(|&bounds| gap(frame, bounds)).reduce(f32::min);
        let body_of = |word: &Word| bodies.iter().find(|body| body.bounds.contains(word.centre()));
        let tagged = own.iter().position(|word| arrow.is_some_and(|arrow| gap(frame, word.bounds) > arrow));
        let letter = tagged.and_then(|place| own[place].text.chars().next_back()).filter(char::is_ascii_uppercase);
        let is_seen = seen.markers.iter().any(|marker| (marker.side, marker.index) == (side, index));
        let is_seen_clue = seen.marks.contains_key(&Site::Margin(spot));
        if arrow.is_some() && (letter.is_some() || is_seen) {
            drawing.markers.push(Marker { side, index, odds: SURE, letter });
            lettered.extend(letter.map(|_| spot));
            own.truncate(tagged.unwrap_or(own.len()));
        } else if arrow.is_some_and(|arrow| arrow < CLUE_GAP) && is_seen_clue {
            drawing.take_over(seen, Site::Margin(spot));
            continue;
        } else if own.iter().any(|word| body_of(word).is_some()) && is_seen && !is_seen_clue {
            let letter = own.last().and_then(|word| word.text.chars().next_back()).filter(char::is_ascii_uppercase);
            drawing.markers.push(Marker { side, index, odds: SURE, letter });
            continue;
        }
        let first = own
            .first()
            .filter(|word| is_number(word) && (is_seen_clue || numbered.contains(&side)))
            .map_or(frame, |word| word.bounds);
        far_numbers += usize::from(
            first == frame && own.first().is_some_and(|word| is_number(word) && gap(frame, word.bounds) >= CLUE_GAP),
        );
        let starts = [first].into_iter().chain(own.iter().map(|word| word.bounds));
        own.truncate(starts.zip(&own).take_while(|(before, word)| gap(*before, word.bounds) < CLUE_GAP).count());
        own.sort_by_key(|word| word.reading_order());
        if let Some(first) = own.first() {
            clues.insert(spot, (own.iter().map(|word| &word.text).join(" "), body_of(first)));
        }
    }
    let mut shapes = ink.iter().chain(bodies.iter().map(|body| &body.bounds));
    sheet.has_open_question |=
        shapes.any(|bounds| lane_of(bounds.centre(), frame).is_none_or(|spot| !lettered.contains(&spot)));
    let is_bare = |body: &&Body| {
        let is_marker = |(side, index, spot)| {
            lane_of(body.bounds.centre(), frame) == Some(spot)
                && drawing.markers.iter().any(|marker| (marker.side, marker.index) == (side, index))
        };
        !words.iter().any(|word| body.bounds.contains(word.centre())) && !lanes(sheet.size).any(is_marker)
    };
    let between_lanes = words.iter().filter(is_number).filter(|word| lane_of(word.centre(), frame).is_none());
    let unread = bodies.iter().filter(is_bare).map(|body| body.bounds).chain(between_lanes.map(|word| word.bounds));
    let unread = unread.filter(|&bounds| gap(frame, bounds) < CLUE_GAP).map(|bounds| bounds.centre()).collect_vec();
    // One or two may be ornaments.
    sheet.strays.extend(Some(unread).filter(|unread| unread.len() > 2).into_iter().flatten());
    drop_coordinates(&mut clues, sheet.size);
    // The pixels find no clues further out unless there are several.
    sheet.has_open_question |= clues.len() == 1 || far_numbers > 2;
    // One number beside a board is the puzzle's own.
    let are_clues = clues.len() > 1 || clues.keys().all(|&spot| seen.marks.contains_key(&Site::Margin(spot)));
    for (spot, (text, body)) in clues.into_iter().filter(|_| are_clues) {
        let displaced = drawing.marks.insert(Site::Margin(spot), Mark::Text(text));
        drawing.drawn.extend(displaced.and_then(|mark| drawing.figure_in_margin(spot, &mark)));
        drawing
            .looks
            .extend(body.filter(|body| body.shape != Shape::Bar).map(|body| (Site::Margin(spot), body.look())));
    }
}

fn lanes(size: usize) -> impl Iterator<Item = (Side, usize, Spot)> {
    let far = size as i32;
    (0..size).zip(0..).flat_map(move |(index, at)| {
        [(Side::Left, at, -1), (Side::Right, at, far), (Side::Top, -1, at), (Side::Bottom, far, at)]
            .map(|(side, row, col)| (side, index, Spot::new(row, col)))
    })
}

/// The slot next to the frame of the row or column that a point outside it is in line with.
fn lane_of(point: Point, frame: Rect) -> Option<Spot> {
    let near = Point::new(point.x.clamp(-0.5, frame.max.x + 0.5), point.y.clamp(-0.5, frame.max.y + 0.5));
    let (spot, is_beside) = (spot_at(near), (0.0..frame.max.y).contains(&point.y));
    let aside = if is_beside { near.y - centre(spot).y } else { near.x - centre(spot).x };
    (aside.abs() < OFF_LANE).then_some(spot)
}

/// A caption is a phrase with a real word in it, or one that runs across several columns.
fn without_captions(words: Vec<Word>, frame: Rect) -> Vec<Word> {
    let mut phrases: Vec<Vec<Word>> = Vec::new();
    for word in words.into_iter().sorted_by(|a, b| a.baseline[0].x.total_cmp(&b.baseline[0].x)) {
        let is_in_lane = |word: &Word| {
            lane_of(word.centre(), frame).filter(|_| word.text.len() < 4 && !word.text.contains(char::is_lowercase))
        };
        let continues = |phrase: &&mut Vec<Word>| {
            let last = &phrase[phrase.len() - 1];
            let are_two_clues = is_in_lane(last).zip(is_in_lane(&word)).is_some_and(|(first, second)| first != second);
            last.gap_before(&word).is_some_and(|gap| gap < PHRASE_GAP) && (!are_two_clues || phrase.len() > 1)
        };
        match phrases.iter_mut().find(continues) {
            Some(phrase) => phrase.push(word),
            None => phrases.push(vec![word]),
        }
    }
    let is_caption = |phrase: &[Word]| {
        let bounds = Rect::around(phrase.iter().flat_map(|word| [word.bounds.min, word.bounds.max]));
        let is_beside = (0.0..frame.max.y).contains(&bounds.centre().y);
        let is_prose = |word: &Word| {
            word.text.chars().filter(|letter| letter.is_lowercase() || ".:#".contains(*letter)).count() > 1
        };
        phrase.iter().any(is_prose) || (!is_beside && bounds.size().x > 1.1)
    };
    phrases.into_iter().filter(|phrase| !is_caption(phrase)).flatten().collect()
}

/// The points of the pieces that touch each other.
fn clumps(pieces: &[Piece]) -> Vec<Vec<Point>> {
    let mut clumps: Vec<Vec<Point>> = Vec::new();
    for piece in pieces.iter().filter(|piece| piece.extent() < 2.5) {
        let touched = clumps.extract_if(.., |clump| gap(Rect::around(clump.iter().copied()), piece.bounds) < 0.02);
        let clump = touched.flatten().chain(piece.points.iter().copied()).collect();
        clumps.push(clump);
    }
    clumps
}

/// If these points are an arrow along a diagonal: the slot from which that enters the board, and its step.
fn slant(points: &[Point], drawing: &Drawing) -> Option<(Spot, i32, i32)> {
    let bounds = Rect::around(points.iter().copied());
    let (size, middle) = (bounds.size(), bounds.centre());
    let spread = |turn: f32| {
        points.iter().map(|point| point.x + turn * point.y).minmax().into_option().map_or(0.0, |(a, b)| b - a)
    };
    let (falling, rising) = (spread(1.0), spread(-1.0));
    if size.x.max(size.y) > 1.25 * size.x.min(size.y) || falling.max(rising) < 1.12 * falling.min(rising) {
        return None;
    }
    let slope = if falling > rising { 1 } else { -1 };
    let entries = Spot::all(drawing.rows, drawing.cols, 1).filter(|&spot| !drawing.has_cell(spot));
    let entries = entries.cartesian_product([1, -1]).map(|(spot, right)| (spot, slope * right, right));
    entries.filter(|&(spot, down, right)| drawing.has_cell(spot.step(down, right))).find(|&(spot, down, right)| {
        let (way, onward) = (middle - centre(spot), Point::new(right as f32, down as f32));
        way.cross(onward).abs() < 0.5 && way.length() < 1.0
    })
}

fn take_nearest(words: &mut Vec<Word>, arrow: Rect) -> Option<String> {
    let distance = |word: &Word| word.centre().distance(arrow.centre());
    let place = words.iter().position_min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    (gap(words[place].bounds, arrow) < 0.5).then(|| words.remove(place).text)
}

/// A whole side that counts 1, 2, 3 or A, B, C only names the rows or columns.
fn drop_coordinates<T>(clues: &mut BTreeMap<Spot, (String, T)>, size: usize) {
    for side in [Side::Left, Side::Right, Side::Top, Side::Bottom] {
        let slots: Vec<Spot> = lanes(size).filter(|lane| lane.0 == side).map(|(.., spot)| spot).collect();
        let codes = slots
            .iter()
            .filter_map(|spot| clues.get(spot))
            .filter_map(|(text, _)| i32::from_str_radix(text.trim_start_matches(['R', 'r']), 36).ok());
        let steps: Vec<i32> = codes.tuple_windows().map(|(first, second)| second - first).collect();
        if steps.len() + 1 == size && steps.iter().all_equal() && steps[0].abs() == 1 {
            clues.retain(|spot, _| !slots.contains(spot));
        }
    }
}
