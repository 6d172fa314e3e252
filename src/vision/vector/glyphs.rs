//! Checks that a font's digits are what it calls them. One that names them falsely would give a puzzle that solves.

use std::sync::Mutex;

use foldhash::HashSet;
use ndarray::Array2;
use tiny_skia::{FillRule, Mask, PathBuilder, Transform};

use crate::input::artwork::Trace;
use crate::input::geometry::Rect;
use crate::vision::alphabet::ALPHABET;
use crate::vision::marks::MarkReader;

/// The height of a digit as it is shown to the model, as a share of its cell.
const HEIGHT: f32 = 0.5;
const SURE: f32 = 0.5;
/// The digits of a few dozen fonts.
const MOST_KEPT: usize = 500;

/// The glyphs that have passed, by their names and outlines. Each page of a booklet has the same.
#[derive(Default)]
pub(crate) struct Glyphs(Mutex<HashSet<(String, Vec<[u32; 2]>)>>);

impl Glyphs {
    /// Whether the model reads this outline as `text`.
    pub(super) fn shows(&self, shape: &[Trace], text: &str, reader: &MarkReader) -> bool {
        let points = shape.iter().flat_map(|trace| &trace.points).map(|point| [point.x.to_bits(), point.y.to_bits()]);
        let glyph = (text.into(), points.collect());
        if self.0.lock().is_ok_and(|passed| passed.contains(&glyph)) {
            return true;
        }
        let read = picture(shape).and_then(|greys| reader.read_glyph(&greys).ok().flatten());
        let is_so = read.is_some_and(|(read, probability)| read == text && probability > SURE);
        if let Some(mut passed) = self.0.lock().ok().filter(|passed| is_so && passed.len() < MOST_KEPT) {
            passed.insert(glyph);
        }
        is_so
    }
}

fn picture(shape: &[Trace]) -> Option<Array2<f32>> {
    let (side, mut path) = (ALPHABET.strings.pixels, PathBuilder::new());
    let bounds = Rect::around(shape.iter().flat_map(|trace| trace.points.iter().copied()));
    for trace in shape {
        for (index, &point) in trace.points.iter().enumerate() {
            let at = (point - bounds.centre()) * (HEIGHT * side as f32 / bounds.size().y);
            let (x, y) = (side as f32 / 2.0 + at.x, side as f32 / 2.0 - at.y);
            if index == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        path.close();
    }
    let mut mask = Mask::new(side as u32, side as u32)?;
    mask.fill_path(&path.finish()?, FillRule::Winding, true, Transform::identity());
    Array2::from_shape_vec((side, side), mask.data().iter().map(|&ink| f32::from(255 - ink)).collect()).ok()
}
