//! The colour of a figure, as a word or as numbers.

use std::fmt;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

/// A plain word such as `green`, or `#rrggbb`. It keeps the spelling that it was given.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Colour {
    text: Arc<str>,
    // These follow from the text. The search for a puzzle's rules asks for them over and over.
    rgba: [u8; 4],
    /// Its place in `NAMES`.
    name: u8,
}

const NAMES: [&str; 10] = ["red", "orange", "yellow", "green", "blue", "purple", "pink", "black", "grey", "white"];
/// Where the hue of each of the first names ends, in degrees. Past the last it is red again.
const HUES: [f32; 7] = [15.0, 42.0, 70.0, 170.0, 255.0, 310.0, 345.0];
/// Channels that lie closer together than this, out of 255, make a grey.
const LEAST_CHROMA: u8 = 24;
/// Black digits are easily read on a colour that is this bright.
const PALE: u32 = 150;

impl Colour {
    /// Its red, green and blue as they look on white paper. A word that CSS does not know is a middle grey.
    pub fn rgb(&self) -> [u8; 3] {
        let [red, green, blue, alpha] = self.rgba;
        [red, green, blue].map(|value| 255 - (u32::from(255 - value) * u32::from(alpha) / 255) as u8)
    }

    /// The plain word that comes nearest.
    pub fn name(&self) -> &'static str {
        NAMES[usize::from(self.name)]
    }

    /// That word as a colour.
    pub(crate) fn plain(&self) -> Self {
        static PLAIN: LazyLock<[Colour; NAMES.len()]> = LazyLock::new(|| NAMES.map(Colour::from));
        PLAIN[usize::from(self.name)].clone()
    }

    /// What a formula sees: its word in lower case, or the nearest one if it has none.
    pub(crate) fn word(&self) -> String {
        if self.text.contains(['#', '(']) {
            self.name().into()
        } else {
            self.text.to_lowercase().replace("gray", "grey")
        }
    }

    pub(crate) fn is_known(&self) -> bool {
        csscolorparser::parse(&self.text).is_ok()
    }

    /// A dark hue's word as setters print it under digits. Numbers, black and pale colours stay as they are.
    pub(crate) fn tinted(&self) -> Self {
        let is_dark_word = !self.text.starts_with('#') && self.name() != "black" && self.brightness() < PALE;
        if is_dark_word { self.rgb().map(|value| 255 - (255 - value) / 5 * 2).into() } else { self.clone() }
    }

    /// From 0 to 255.
    pub(crate) fn brightness(&self) -> u32 {
        let [red, green, blue] = self.rgb().map(u32::from);
        (3 * red + 6 * green + blue) / 10
    }

    pub(crate) fn is_transparent(&self) -> bool {
        self.rgba[3] == 0
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    fn nearest_name(&self) -> usize {
        let [red, green, blue] = self.rgb();
        let (low, high) = (red.min(green).min(blue), red.max(green).max(blue));
        let [hue, ..] = csscolorparser::Color::from_rgba8(red, green, blue, 255).to_hsva();
        match high {
            _ if high - low >= LEAST_CHROMA => HUES.iter().position(|&end| hue < end).unwrap_or(0),
            0..80 => HUES.len(),
            80..246 => HUES.len() + 1,
            _ => HUES.len() + 2,
        }
    }
}

impl From<&str> for Colour {
    fn from(text: &str) -> Self {
        let rgba = csscolorparser::parse(text).map_or([150, 150, 150, 255], |colour| colour.to_rgba8());
        let unnamed = Self { text: text.into(), rgba, name: 0 };
        Self { name: unnamed.nearest_name() as u8, ..unnamed }
    }
}

impl From<String> for Colour {
    fn from(text: String) -> Self {
        Self::from(&*text)
    }
}

impl From<Colour> for String {
    fn from(colour: Colour) -> Self {
        colour.as_str().into()
    }
}

impl fmt::Debug for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Colour").field(&self.text).finish()
    }
}

impl From<[u8; 3]> for Colour {
    fn from([red, green, blue]: [u8; 3]) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}").into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_get_the_names_that_setters_use() {
        let names = ["#67f067", "#F067F0", "#2ecbff", "#ffe060", "#cfcfcf", "#111111", "white", "#ff000040"];
        let names = names.map(|text| Colour::from(text).name());
        assert_eq!(names, ["green", "purple", "blue", "yellow", "grey", "black", "white", "red"]);
    }

    #[test]
    fn a_formula_sees_one_word_however_a_colour_is_spelt() {
        let words = ["#000000", "Black", "gray", "brown"].map(|text| Colour::from(text).word());
        assert_eq!(words, ["black", "black", "grey", "brown"]);
    }

    #[test]
    fn a_tint_is_pale_and_keeps_its_name() {
        for word in ["green", "blue", "red", "purple", "teal", "grey"].map(Colour::from) {
            assert!(word.tinted().brightness() >= PALE && word.tinted().name() == word.name(), "{word:?}");
        }
        for kept in ["black", "#008000", "gold"].map(Colour::from) {
            assert_eq!(kept.tinted(), kept);
        }
    }

    #[test]
    fn a_word_that_is_no_colour_keeps_its_spelling() {
        let colour = Colour::from("mauveish");
        assert_eq!((colour.as_str(), colour.name()), ("mauveish", "grey"));
    }
}
