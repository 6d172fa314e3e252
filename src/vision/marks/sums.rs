//! The small numbers in the corners of cells, told from the pencil marks that a solver writes beside them.

use super::families::weighed_by_family;
use super::writing::{WORTH_READING, Writing, as_label, is_number, merged, shared_out};
use crate::Error;
use crate::puzzle::transcript::{Drawing, Mark, Site, is_printed};

/// On a board with pencil marks, a cell may hold some from this probability on.
const MAYBE_PENCILLED: f32 = 0.03;
/// How much less likely a small number in such a cell is a sum, if it is in no corner of a cage.
const STRAY_SUM: f32 = 0.002;
/// The weight of a reading without its last digit, which may be the first pencil mark.
const RUN_ON: f32 = 0.1;

pub(super) fn add_sums(drawing: &mut Drawing, Writing { sites, strings, .. }: &Writing<'_>) -> Result<(), Error> {
    let pencil = |spot| sites.at(spot, "pencil").of("yes");
    if is_printed(drawing.spots().map(|spot| 1.0 - pencil(spot))) {
        drawing.pencilled = drawing.spots().filter(|&spot| pencil(spot) > MAYBE_PENCILLED).collect();
    }
    let absent = |spot| sites.at(spot, "sum").of("no");
    if !is_printed(drawing.spots().map(absent)) {
        return Ok(());
    }
    let has_cages = sites.has_cages(drawing);
    let sum = |text: &str| as_label(text).filter(|_| text.len() < 4 || drawing.pencilled.is_empty()).map(Mark::Text);
    let mut sums = Vec::new();
    for spot in drawing.spots() {
        let (mut absent, is_corner) = (absent(spot), sites.is_cage_corner(spot));
        let is_pencilled = drawing.pencilled.contains(&spot);
        if is_pencilled && has_cages && !is_corner {
            absent /= absent + (1.0 - absent) * STRAY_SUM;
        }
        if !is_corner && 1.0 - absent < WORTH_READING {
            continue;
        }
        let mut readings = strings.read("sum", spot)?;
        // Tiny sums escape `sites`, so in a cage's corner `strings` has a say too.
        if is_corner && absent > WORTH_READING {
            let blank: f32 = readings.iter().filter(|(text, _)| sum(text).is_none()).map(|(_, share)| share).sum();
            absent = absent * blank / (absent * blank + (1.0 - absent) * (1.0 - blank).max(1e-4));
        }
        if is_pencilled {
            readings = with_run_ons(readings, drawing.rows.max(drawing.cols));
        }
        sums.push((Site::Sum(spot), merged([vec![(None, absent)], shared_out(readings, 1.0 - absent, sum)])));
    }
    weighed_by_family(sums).into_iter().for_each(|(site, guesses)| drawing.add(site, guesses));
    Ok(())
}

/// A number that is more than all the digits add up to has surely run on into a pencil mark, and any other may have.
fn with_run_ons(readings: Vec<(String, f32)>, size: usize) -> Vec<(String, f32)> {
    let mut all = Vec::new();
    for (mut text, share) in readings {
        while text.parse::<usize>().is_ok_and(|number| number > size * (size + 1) / 2) {
            text.pop();
        }
        if text.len() > 1 && is_number(&text) {
            all.push((text[..text.len() - 1].into(), share * RUN_ON));
        }
        all.push((text, share));
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pencil_mark_is_cut_from_the_end_of_a_sum() {
        let readings = with_run_ons(vec![("134".into(), 0.5), ("77".into(), 0.25)], 9);
        assert_eq!(readings, [("1".into(), 0.5 * RUN_ON), ("13".into(), 0.5), ("7".into(), 0.25)]);
    }
}
