//! Reads the lines of a flattened picture, nearest the boards first, and gives up on those that lead nowhere.

use super::flat::{Flat, Reach};
use super::{blobs, gaps, heading::Heading, language, ninth, rows::LARGER, strip::Strip, union};
use crate::Error;
use crate::input::TextLine;
use crate::input::geometry::{Point, Rect};
use crate::vision::Network;

/// The height of capitals in font sizes, in most typefaces.
const CAPITAL_SHARE: f32 = 0.72;
/// The height of small letters in capitals.
const SMALL_LETTER_SHARE: f32 = 0.7;
/// The mean probability of a line's characters below which it is a pattern, or too blurred to trust.
const LEGIBLE: f32 = 0.8;
/// The same for words away from any rules, which could only be a title: a garbled one is worse than none.
const LEGIBLE_ALONE: f32 = 0.93;
/// Runs of the model, of about twenty letters each, within which instructions use a word of their trade.
const TRIAL_TILES: usize = 6;
/// Runs of the model that may be spent, for each board, on text that turns out to be of no use.
const WASTED_TILES: usize = 24;
/// A close-up's rules start within this many ninths of its board, and span at least so many.
const CLOSE_GAP: f32 = 1.5;
const CLOSE_WIDTH: f32 = 2.0;
/// Bounds the work on a page that is full of instructions.
const MOST_TILES: usize = 400;

pub(super) fn strips(flat: &Flat) -> Vec<Strip> {
    blobs::chains(flat).iter().filter_map(|chain| Strip::along(chain, flat)).collect()
}

pub(super) fn lines(network: &Network, flat: &Flat, reach: Reach) -> Result<Vec<TextLine>, Error> {
    let mut blocks = blocks(strips(flat));
    // A lone short strip is a margin clue or a speck, unless it is a title that starts flush over a paragraph.
    let is_long = |strip: &Strip| strip.bounds.size().x > 4.0 * strip.capital;
    let long: Vec<Rect> = blocks.iter().filter(|(_, strips)| strips.iter().any(is_long)).map(|block| block.0).collect();
    blocks.retain(|(bounds, strips)| {
        let heads = |text: &Rect| {
            let (capital, down) = (strips[0].capital, text.min.y - bounds.max.y);
            (text.min.x - bounds.min.x).abs() < capital && (0.0..3.0 * capital).contains(&down)
        };
        strips.iter().any(is_long) || long.iter().any(heads)
    });
    let distance = |bounds: Rect| {
        let gaps = flat.frames.iter().map(|&frame| gaps(frame, bounds));
        gaps.map(|(across, down)| across.max(0.0) + down.max(0.0)).reduce(f32::min).unwrap_or(bounds.min.y)
    };
    blocks.sort_by(|a, b| distance(a.0).total_cmp(&distance(b.0)));
    let unit = flat.frames.iter().copied().map(ninth).fold(0.0, f32::max);
    let (mut lines, mut wasted, mut spent, mut has_rules) = (Vec::new(), 0, 0, false);
    for (bounds, strips) in blocks {
        let is_fruitless = reach != Reach::Everywhere && wasted >= WASTED_TILES * flat.frames.len().max(1);
        if is_fruitless || spent >= MOST_TILES {
            break;
        }
        let may_be_rules = distance(bounds) < CLOSE_GAP * unit && bounds.size().x > CLOSE_WIDTH * unit;
        if reach == Reach::CloseUp && !has_rules && !may_be_rules {
            continue;
        }
        let block = read_block(network, flat, &strips, MOST_TILES - spent)?;
        spent += block.tiles;
        wasted += if block.is_promising { 0 } else { block.tiles };
        has_rules |= block.is_promising;
        lines.extend(block.lines);
    }
    Ok(lines)
}

struct Block {
    lines: Vec<TextLine>,
    tiles: usize,
    /// It may hold instructions, and so was read to its end.
    is_promising: bool,
}

fn read_block(network: &Network, flat: &Flat, strips: &[Strip], most_tiles: usize) -> Result<Block, Error> {
    let (mut read, mut tiles, mut is_promising) = (Vec::new(), 0, false);
    for strip in strips {
        if (tiles >= TRIAL_TILES && !is_promising && !has_heading(&read)) || tiles >= most_tiles {
            break;
        }
        let (text, sureness) = strip.read(network, flat, MOST_TILES)?.text();
        tiles += strip.tiles();
        is_promising |= sureness >= LEGIBLE && language::speaks_of_puzzles(&text);
        let size = strip.capital / CAPITAL_SHARE;
        let bounds = Rect { max: strip.bounds.max + Point::new(0.0, size - strip.capital), ..strip.bounds };
        read.push((TextLine { text, bounds, size, is_bold: false, is_link: false }, sureness));
    }
    let least = if is_promising || has_heading(&read) { LEGIBLE } else { LEGIBLE_ALONE };
    let read: Vec<_> = read.into_iter().map(|(line, sureness)| (line, sureness >= least)).collect();
    // A blurred line among the rules stays, since to drop it would lose a rule in silence.
    let rules: Vec<TextLine> = read
        .iter()
        .filter(|(line, is_legible)| *is_legible && language::speaks_of_puzzles(&line.text))
        .map(|(line, _)| line.clone())
        .collect();
    let is_among_rules = |line: &TextLine| {
        let continues = |rule: &TextLine| {
            let is_flush = (line.bounds.min.x - rule.bounds.min.x).abs() < rule.size;
            is_flush && line.bounds.min.y > rule.bounds.min.y && line.size < LARGER * rule.size
        };
        line.text.len() > 2 && rules.iter().any(continues)
    };
    let kept = read.into_iter().filter(|(line, is_legible)| *is_legible || is_among_rules(line));
    Ok(Block { lines: kept.map(|(line, _)| line).collect(), tiles, is_promising })
}

/// A long heading and its author's line may use up the trial before the rules begin.
fn has_heading(read: &[(TextLine, f32)]) -> bool {
    read.iter().any(|(line, sureness)| *sureness >= LEGIBLE && Heading::parse(&line.text).has_points)
}

/// Strips that lie close together, as those of a paragraph do, from top to bottom.
fn blocks(mut strips: Vec<Strip>) -> Vec<(Rect, Vec<Strip>)> {
    strips.sort_by(|a, b| a.bounds.max.y.total_cmp(&b.bounds.max.y));
    let mut blocks: Vec<(Rect, Vec<Strip>)> = Vec::new();
    for strip in strips {
        let is_near = |other: &Strip| {
            // A last line such as "same." has no capital to measure.
            let capital = other.capital.min(strip.capital / SMALL_LETTER_SHARE);
            let (across, down) = gaps(other.bounds, strip.bounds);
            across < 2.0 * capital && down < 1.6 * capital
        };
        match blocks.iter_mut().rev().find(|(_, strips)| strips.iter().rev().take(4).any(is_near)) {
            Some((bounds, strips)) => {
                *bounds = union(*bounds, strip.bounds);
                strips.push(strip);
            }
            None => blocks.push((strip.bounds, vec![strip])),
        }
    }
    blocks
}
