//! The labels and crop geometry that the models were trained with, from the file that training reads too.

use std::{collections::HashMap, sync::LazyLock};

use serde::Deserialize;
use serde_json::{Map, Value};

pub(crate) static ALPHABET: LazyLock<Alphabet> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../models/alphabet.json")).expect("alphabet.json is part of the build")
});

/// The side of a flattened cell. It is a constant so that the loops over a cell's pixels need no division.
pub(crate) const CELL_PIXELS: usize = 32;

#[derive(Deserialize)]
pub(crate) struct Alphabet {
    pub centres: Centres,
    pub hands: Hands,
    pub lines: Lines,
    pub sites: Sites,
    pub strings: Strings,
    pub sums: Strip,
}

#[derive(Deserialize)]
pub(crate) struct Centres {
    /// Input pixels to each position of the output maps.
    pub stride: usize,
    /// Input pixels to each unit of the offset maps.
    pub offset_unit: f32,
}

#[derive(Deserialize)]
pub(crate) struct Strip {
    /// The size of each crop, and how many make a strip.
    pub width: usize,
    pub height: usize,
    pub cells: usize,
    /// Left, top, right and bottom in cells, from the top left of the crop's cell.
    pub crop: [f32; 4],
}

#[derive(Deserialize)]
pub(crate) struct Hands {
    #[serde(flatten)]
    pub strip: Strip,
    pub roles: Vec<String>,
}

#[derive(Deserialize)]
pub(crate) struct Lines {
    pub height: usize,
    pub width: usize,
    /// The height of capitals in the input, and the baseline's distance from its top, in pixels.
    pub capital: f32,
    pub baseline: f32,
    pub characters: String,
}

#[derive(Deserialize)]
pub(crate) struct Sites {
    /// How often training showed each turn.
    pub turn_prior: [f32; 8],
    /// Each head's class names, in the order of the output channels.
    pub heads: Map<String, Value>,
}

#[derive(Deserialize)]
pub(crate) struct Strings {
    pub pixels: usize,
    pub characters: String,
    /// Left, top, right and bottom in cells, from the top left of the site's cell.
    pub crops: HashMap<String, [f32; 4]>,
}

#[cfg(test)]
mod tests {
    #[test]
    fn cells_are_flattened_as_in_training() {
        let file: serde_json::Value = serde_json::from_str(include_str!("../../models/alphabet.json")).unwrap();
        assert_eq!(file["sites"]["cell_pixels"], super::CELL_PIXELS);
    }
}
