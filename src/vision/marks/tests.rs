//! Crops are prepared as in training. `tools/check_crops.py` holds the training scripts to the same record.

use ndarray::Array2;

use super::{rectify::Rectified, strings, strips};
use crate::vision::alphabet::{ALPHABET, CELL_PIXELS};

/// Tinted, grainy paper with lines on it, and its right half in deep shadow.
fn pixel(x: usize, y: usize, side: usize) -> [f32; 3] {
    let paper = |channel: usize| 230 - 12 * channel - (7 * x + 13 * y) % 17;
    let light = if x < side / 2 { 10 } else { 3 };
    [0, 1, 2].map(|channel| (if (x % 32).min(y % 32) < 2 { 40 } else { paper(channel) } * light / 10) as f32)
}

fn assert_as_recorded(model: &str, found: Vec<f32>) {
    let record: serde_json::Value = serde_json::from_str(include_str!("../../../tests/crop-levels.json")).unwrap();
    let recorded: Vec<f32> = serde_json::from_value(record[model].clone()).unwrap();
    assert_eq!(found.len(), recorded.len());
    for (place, (found, recorded)) in found.into_iter().zip(recorded).enumerate() {
        assert!((found - recorded).abs() < 0.002, "{found} is not {recorded}, at {place}");
    }
}

#[test]
fn a_board_in_shadow_is_levelled_as_in_training() {
    let (cells, cell) = (8, CELL_PIXELS);
    let side = cells * cell;
    let by_cells = (0..side * side).map(|i| {
        let (place, within) = (i / (cell * cell), i % (cell * cell));
        Some(pixel(place % cells * cell + within % cell, place / cells * cell + within / cell, side))
    });
    let flat = Rectified::levelled(cells, cells, by_cells.collect());
    let level = |i: usize| flat.cell(i / side / cell, i % side / cell)[i / side % cell * cell + i % cell].unwrap();
    assert_as_recorded("sites", (0..side * side).step_by(499).flat_map(level).collect());
}

#[test]
fn a_string_is_levelled_as_in_training() {
    let side = ALPHABET.strings.pixels;
    let crop = Array2::from_shape_fn((side, side), |(y, x)| pixel(x, y, side)[0]);
    assert_as_recorded("strings", strings::levelled(&crop).diag().to_vec());
}

#[test]
fn a_strip_is_levelled_as_in_training() {
    let side = ALPHABET.hands.strip.width;
    let crop = |left: usize| (0..side * side).map(|i| Some(pixel(left + i % side, i / side, 2 * side))).collect();
    let levels = strips::levelled(&[crop(0), crop(side)]);
    assert_as_recorded("strips", levels.into_iter().flatten().step_by(97).flatten().collect());
}
