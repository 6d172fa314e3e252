//! Reads the lines of a flattened picture, nearest the boards first, and gives up on those that lead nowhere.

use super::{blobs, flat::Flat, gaps, language, strip::Strip, union};
use crate::Error;
use crate::input::TextLine;
use crate::input::geometry::{Point, Rect};
use crate::vision::Network;

/// The height of capitals in font sizes, in most typefaces.
const CAPITAL_SHARE: f32 = 0.72;
/// The mean probability of a line's characters below which it is a pattern, or too blurred to trust.
const LEGIBLE: f32 = 0.8;
/// Runs of the model, of about twenty letters each, within which instructions use a word of their trade.
const TRIAL_TILES: usize = 6;
/// Runs of the model that may be spent, for each board, on text that turns out to be of no use.
const WASTED_TILES: usize = 24;
/// Bounds the work on a page that is full of instructions.
const MOST_TILES: usize = 400;

pub(super) fn strips(flat: &Flat) -> Vec<Strip> {
    blobs::chains(flat).iter().filter_map(|chain| Strip::along(chain, flat)).collect()
}

pub(super) fn lines(network: &Network, flat: &Flat) -> Result<Vec<TextLine>, Error> {
    let mut blocks = blocks(strips(flat));
    // A lone short strip is a margin clue or a speck.
    blocks.retain(|(_, strips)| strips.iter().any(|strip| strip.bounds.size().x > 4.0 * strip.capital));
    let distance = |bounds: Rect| {
        let gaps = flat.frames.iter().map(|&frame| gaps(frame, bounds));
        gaps.map(|(across, down)| across.max(0.0) + down.max(0.0)).reduce(f32::min).unwrap_or(bounds.min.y)
    };
    blocks.sort_by(|a, b| distance(a.0).total_cmp(&distance(b.0)));
    let (mut lines, mut wasted, mut spent) = (Vec::new(), 0, 0);
    for (_, strips) in blocks {
        if wasted >= WASTED_TILES * flat.frames.len().max(1) || spent >= MOST_TILES {
            break;
        }
        let (mut tiles, mut is_promising) = (0, false);
        for strip in strips {
            if (tiles >= TRIAL_TILES && !is_promising) || spent + tiles >= MOST_TILES {
                break;
            }
            let (text, sureness) = strip.read(network, flat, MOST_TILES)?.text();
            tiles += strip.tiles();
            if sureness >= LEGIBLE {
                is_promising |= language::has_puzzle_word(&text) && language::is_english(&text);
                let size = strip.capital / CAPITAL_SHARE;
                let descent = Point::new(0.0, size - strip.capital);
                let bounds = Rect { max: strip.bounds.max + descent, ..strip.bounds };
                lines.push(TextLine { text, bounds, size, is_bold: false });
            }
        }
        spent += tiles;
        wasted += if is_promising { 0 } else { tiles };
    }
    Ok(lines)
}

/// Strips that lie close together, as those of a paragraph do, from top to bottom.
fn blocks(mut strips: Vec<Strip>) -> Vec<(Rect, Vec<Strip>)> {
    strips.sort_by(|a, b| a.bounds.max.y.total_cmp(&b.bounds.max.y));
    let mut blocks: Vec<(Rect, Vec<Strip>)> = Vec::new();
    for strip in strips {
        let is_near = |other: &Strip| {
            let ((across, down), capital) = (gaps(other.bounds, strip.bounds), other.capital.min(strip.capital));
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
