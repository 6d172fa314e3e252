//! The arrows and tags with which a contest points at the rows and columns that it asks for.

use image::RgbImage;

use super::{rectify::Rectified, sites::Sites, strings::StringReader};
use crate::puzzle::transcript::{Drawing, Marker, Site, Spot, log_odds};
use crate::{Error, puzzle::Side, vision::Network};

/// Where clues fill the margin, markers stand beyond them. The margin is then read again this many cells further out.
const BEYOND_CLUES: [f32; 3] = [0.8, 1.4, 1.9];
/// Below these log odds a marker is not worth a mention.
const FAINTEST: f32 = -3.0;
/// The log odds against a marker right of the board or below it, where page numbers and credits stand.
const UNUSUAL_SIDE: f32 = 3.5;
const LEGIBLE: f32 = 0.9;

pub(super) fn add_markers(
    drawing: &mut Drawing,
    sites: &Sites,
    network: &Network,
    image: &RgbImage,
    strings: &StringReader<'_>,
) -> Result<(), Error> {
    let mut further = Vec::new();
    if drawing.marks.keys().any(|site| matches!(site, Site::Margin(_))) {
        for distance in BEYOND_CLUES {
            further.push(Sites::read(network, &Rectified::with_margin_at(image, strings.board, distance))?);
        }
    }
    let (rows, cols) = (drawing.rows as i32, drawing.cols as i32);
    let beside = (0..rows).flat_map(|row| {
        [(Side::Left, "left", row, Spot::new(row, -1)), (Side::Right, "right", row, Spot::new(row, cols))]
    });
    let above = (0..cols).flat_map(|col| {
        [(Side::Top, "top", col, Spot::new(-1, col)), (Side::Bottom, "bottom", col, Spot::new(rows, col))]
    });
    for (side, crop, index, spot) in beside.chain(above) {
        let odds_in = |sites: &Sites| log_odds(sites.at(spot, "margin").of("marker"));
        let is_usual = matches!(side, Side::Left | Side::Top);
        let odds =
            further.iter().map(odds_in).fold(odds_in(sites), f32::max) - if is_usual { 0.0 } else { UNUSUAL_SIDE };
        if odds > FAINTEST {
            let labels = if odds_in(sites) > 0.0 { strings.read(crop, spot)? } else { Vec::new() };
            let share =
                |letter: &char| labels.iter().filter(|(text, _)| text.ends_with(*letter)).map(|(_, p)| p).sum::<f32>();
            let letter = ('A'..='G').find(|letter| share(letter) > LEGIBLE);
            drawing.markers.push(Marker { side, index: index as usize, odds, letter });
        }
    }
    Ok(())
}
