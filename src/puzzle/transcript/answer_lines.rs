//! The rows and columns that markers point at, in the order of their labels.

use crate::puzzle::transcript::{Drawing, Marker};
use crate::puzzle::{AnswerLine, Cell, Doubt, DoubtCode, Side};

/// A marker, or the lack of one, is sure beyond these log odds.
const SURE: f32 = 2.5;
/// Contests mark two lines or more, so a lone marker counts only if it is this clear.
const CLEAR_ALONE: f32 = 6.0;

pub(super) fn answer_lines(drawing: &Drawing) -> (Vec<AnswerLine>, Vec<Doubt>) {
    let mut markers: Vec<&Marker> = drawing.markers.iter().filter(|marker| marker.odds > 0.0).collect();
    let is_column = |marker: &Marker| matches!(marker.side, Side::Top | Side::Bottom);
    markers.sort_by_key(|marker| (is_column(marker), marker.index));
    markers.dedup_by_key(|marker| (is_column(marker), marker.index));
    if markers.is_empty() || (markers.len() == 1 && markers[0].odds < CLEAR_ALONE) {
        return (Vec::new(), Vec::new());
    }
    let line = |marker: &Marker| {
        if is_column(marker) { AnswerLine::Column(marker.index) } else { AnswerLine::Row(marker.index) }
    };
    let doubt = |marker: &Marker, message: &str| {
        let cell = if is_column(marker) { Cell::new(0, marker.index) } else { Cell::new(marker.index, 0) };
        Doubt::new(DoubtCode::UnclearAnswerLine, format!("{} {message}", line(marker))).at(vec![cell])
    };
    let unsure = drawing.markers.iter().filter(|marker| marker.odds.abs() < SURE);
    let mut doubts: Vec<_> = unsure.map(|marker| doubt(marker, "may or may not be marked as an answer line")).collect();
    if let [only] = markers[..] {
        doubts.push(doubt(only, "is the only answer line found, so another may have been missed"));
    }
    // Without legible letters, rows come before columns, as nearly all booklets have them.
    if let Some(mut letters) = markers.iter().map(|marker| marker.letter).collect::<Option<Vec<char>>>() {
        letters.sort_unstable();
        if letters.iter().copied().eq(('A'..).take(letters.len())) {
            markers.sort_by_key(|marker| marker.letter);
        }
    }
    (markers.into_iter().map(line).collect(), doubts)
}
