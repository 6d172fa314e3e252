//! The list of numbers that a crossnumber prints next to its board.

use super::{Readings, flat::Flat, gaps, language, ninth, scan};
use crate::Error;
use crate::input::TextLine;
use crate::input::geometry::Rect;
use crate::vision::Network;

// Distances are in ninths of the board.
/// Answer markers may stand between the board and its list.
const FIRST_GAP: f32 = 3.0;
/// The rows or columns of a list are closer together than this.
const NEXT_GAP: f32 = 1.5;
/// A list may be this much wider than its board, on each side.
const OVERHANG: f32 = 0.8;
/// Fewer numbers than this are labels.
const FEWEST_WORDS: usize = 3;
/// Bounds the work next to a page of small print.
const MOST_STRIPS: usize = 150;
/// Runs of the model along one row of a list.
const MOST_TILES: usize = 8;

pub(super) fn typed(lines: &[TextLine], frame: Rect) -> Vec<Readings> {
    let numbers = |line: &TextLine| -> Vec<Readings> {
        let words = line.text.split([' ', ',', ';']);
        let numbers = words.filter(|word| word.len() >= 2 && word.bytes().all(|byte| byte.is_ascii_digit()));
        numbers.map(|number| vec![(number.to_owned(), 1.0)]).collect()
    };
    let rows = lines.iter().map(|line| (line, numbers(line))).filter(|(line, numbers)| is_list(&line.text, numbers));
    nearest_list(&rows.map(|(line, numbers)| (line.bounds, numbers)).collect::<Vec<_>>(), frame)
}

pub(super) fn scanned(network: &Network, flat: &Flat) -> Result<Vec<Readings>, Error> {
    let Some(&frame) = flat.frames.first() else { return Ok(Vec::new()) };
    let mut strips = scan::strips(flat);
    strips.retain(|strip| side(strip.bounds, frame).is_some());
    strips.sort_by(|a, b| distance(a.bounds, frame).total_cmp(&distance(b.bounds, frame)));
    let mut rows = Vec::new();
    for strip in strips.iter().take(MOST_STRIPS) {
        let steps = strip.read(network, flat, MOST_TILES)?;
        let numbers = steps.numbers();
        if is_list(&steps.text().0, &numbers) {
            rows.push((strip.bounds, numbers));
        }
    }
    Ok(nearest_list(&rows, frame))
}

/// "Page 12" is no part of a list, but "3 digits: 123, 456" is.
fn is_list(text: &str, numbers: &[Readings]) -> bool {
    numbers.len() > language::words(text).filter(|word| word.len() > 2).count()
}

/// Below, right, left or above, in the order in which a list is looked for.
fn side(bounds: Rect, frame: Rect) -> Option<usize> {
    let (centre, wide) = (bounds.centre(), frame.grown(OVERHANG * ninth(frame)));
    let (is_over, is_level) =
        ((wide.min.x..wide.max.x).contains(&centre.x), (wide.min.y..wide.max.y).contains(&centre.y));
    let sides = [
        is_over && centre.y > frame.max.y,
        is_level && centre.x > frame.max.x,
        is_level && centre.x < frame.min.x,
        is_over && centre.y < frame.min.y,
    ];
    sides.iter().position(|&is_there| is_there)
}

fn distance(bounds: Rect, frame: Rect) -> f32 {
    let (across, down) = gaps(bounds, frame);
    across.max(down) / ninth(frame)
}

fn nearest_list(rows: &[(Rect, Vec<Readings>)], frame: Rect) -> Vec<Readings> {
    let list_on = |wanted: usize| {
        let mut rows: Vec<_> = rows.iter().filter(|(bounds, _)| side(*bounds, frame) == Some(wanted)).collect();
        rows.sort_by(|a, b| distance(a.0, frame).total_cmp(&distance(b.0, frame)));
        let (mut reach, mut words) = (FIRST_GAP, Vec::new());
        for (bounds, numbers) in rows {
            let (near, size) = (distance(*bounds, frame), bounds.size() * (1.0 / ninth(frame)));
            if near <= reach {
                reach = reach.max(near + NEXT_GAP + if matches!(wanted, 1 | 2) { size.x } else { size.y });
                words.extend(numbers.iter().cloned());
            }
        }
        words
    };
    (0..4).map(list_on).find(|words| words.len() >= FEWEST_WORDS).unwrap_or_default()
}
