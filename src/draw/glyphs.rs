//! Outlines of text and stars, shared by the overlay and the renderer.

use std::f32::consts::PI;
use std::sync::LazyLock;

use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

static FACE: LazyLock<Face<'static>> = LazyLock::new(|| {
    Face::parse(include_bytes!("../../assets/Inter-Medium-Latin.otf"), 0).expect("the embedded font is valid")
});

/// The height of the font's digits and capitals, in its own units.
const CAP_HEIGHT: f32 = 2048.0;

/// How wide `text` is when its digits are `height` high.
pub(crate) fn text_width(text: &str, height: f32) -> f32 {
    text.chars().map(|letter| advance(glyph(letter))).sum::<f32>() * height / CAP_HEIGHT
}

/// `height`, or as much less as it takes for `text` to fit in `width`.
pub(crate) fn fitted_height(text: &str, height: f32, width: f32) -> f32 {
    height.min(width / text_width(text, 1.0))
}

/// The outline of `text`, centred on `centre`, with digits `height` high; y runs down. `None` if it has no ink.
pub(crate) fn text(text: &str, centre: [f32; 2], height: f32) -> Option<Path> {
    let mut pen = Pen { path: PathBuilder::new(), x: 0.0 };
    for glyph in text.chars().map(glyph) {
        FACE.outline_glyph(glyph, &mut pen);
        pen.x += advance(glyph);
    }
    let scale = height / CAP_HEIGHT;
    let (left, baseline) = (centre[0] - pen.x * scale / 2.0, centre[1] + height / 2.0);
    pen.path.finish()?.transform(Transform::from_row(scale, 0.0, 0.0, -scale, left, baseline))
}

/// A five-pointed star that looks as large as a digit of that `height`.
pub(crate) fn star(centre: [f32; 2], height: f32) -> Option<Path> {
    let outer = 0.66 * height;
    let corners = (0..10u8).map(|corner| {
        let radius = if corner % 2 == 0 { outer } else { 0.42 * outer };
        let (sin, cos) = (f32::from(corner) * PI / 5.0).sin_cos();
        [centre[0] + radius * sin, centre[1] + 0.08 * outer - radius * cos]
    });
    polygon(corners)
}

/// The closed path through `corners`.
pub(crate) fn polygon(corners: impl IntoIterator<Item = [f32; 2]>) -> Option<Path> {
    let mut path = PathBuilder::new();
    trace(&mut path, corners);
    path.close();
    path.finish()
}

/// Adds an open run of straight lines to `path`.
pub(crate) fn trace(path: &mut PathBuilder, points: impl IntoIterator<Item = [f32; 2]>) {
    for (index, [x, y]) in points.into_iter().enumerate() {
        if index == 0 {
            path.move_to(x, y);
        } else {
            path.line_to(x, y);
        }
    }
}

fn glyph(letter: char) -> GlyphId {
    FACE.glyph_index(letter).or_else(|| FACE.glyph_index('?')).unwrap_or_default()
}

fn advance(glyph: GlyphId) -> f32 {
    FACE.glyph_hor_advance(glyph).unwrap_or(0).into()
}

/// Collects glyph outlines, each moved right by `x`.
struct Pen {
    path: PathBuilder,
    x: f32,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.x + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.x + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.x + x1, y1, self.x + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.x + x1, y1, self.x + x2, y2, self.x + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_centred_and_as_high_as_asked() {
        let bounds = text("H", [10.0, 20.0], 4.0).unwrap().bounds();
        assert!((bounds.height() - 4.0).abs() < 0.01);
        assert!((bounds.left() + bounds.right() - 20.0).abs() < 0.05);
        assert!((bounds.top() + bounds.bottom() - 40.0).abs() < 0.05);
    }

    #[test]
    fn a_letter_that_the_font_lacks_shows_as_a_question_mark() {
        assert_eq!(text("数", [0.0; 2], 1.0), text("?", [0.0; 2], 1.0));
        assert_eq!(text(" ", [0.0; 2], 1.0), None);
    }
}
