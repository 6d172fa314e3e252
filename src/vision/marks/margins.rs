//! The clues outside the frame, up to three cells out.

use image::RgbImage;

use super::families::weighed_by_family;
use super::rectify::Rectified;
use super::sites::Sites;
use super::strings::StringReader;
use super::writing::{WORTH_READING, Writing, as_label, is_number, merged};
use crate::Error;
use crate::input::geometry::{Point, Rect};
use crate::puzzle::transcript::{Drawing, Guesses, Mark, Site, Spot, is_printed};
use crate::vision::lattice::Board;
use crate::vision::{Network, quantile, resample};

/// In a margin full of clues, stray text is this much less likely than training shows it.
const STRAY_AMONG_CLUES: f32 = 0.025;
/// How far a clearly legible number in such a margin lowers the odds of stray text or a marker.
const LEGIBLE_WEIGHT: f32 = 0.96;
/// With fewer slots that hold ink of their own, a ring further out is not worth a run of the model.
const FEWEST_FAR_CLUES: usize = 3;
/// Ink is at least this much darker than its paper, as a share of that.
const INK: f32 = 0.3;

pub(super) fn add_margins(drawing: &mut Drawing, writing: &Writing<'_>, network: &Network) -> Result<(), Error> {
    add_ring(drawing, writing, 0)?;
    let (image, board) = (writing.strings.image, writing.strings.board);
    for depth in 1..=2 {
        let stands_alone = |spot: &Spot| holds_one_clue(image, board, outwards(*spot, depth, drawing).0);
        let has_clues = drawing.marks.keys().any(|site| matches!(site, Site::Margin(_)));
        if !has_clues && slots(drawing).iter().filter(|spot| stands_alone(spot)).count() >= FEWEST_FAR_CLUES {
            let flat = Rectified::with_margin_at(image, board, depth as f32);
            let sites = Sites::read(network, &flat)?;
            let written = writing.written.clone();
            add_ring(
                drawing,
                &Writing { opinions: writing.opinions, sites: &sites, flat: &flat, strings: writing.strings, written },
                depth,
            )?;
        }
    }
    Ok(())
}

/// The cells beside which clues may lie outside the picture. Many puzzles have theirs at the top and the left alone.
pub(super) fn cut_off(drawing: &Drawing, flat: &Rectified) -> Vec<Spot> {
    let on = |side: &'static str| slots(drawing).into_iter().filter(move |&spot| outwards(spot, 0, drawing).1 == side);
    let has_clues = |side| on(side).any(|spot| drawing.marks.contains_key(&Site::Margin(spot)));
    let is_cut = |spot: Spot| flat.at(spot).iter().filter(|pixel| pixel.is_some()).count() < flat.at(spot).len() / 4;
    let sides = [["top", "bottom"], ["bottom", "top"], ["left", "right"], ["right", "left"]];
    let has_both = sides.iter().any(|pair| pair.iter().all(|side| has_clues(side)));
    let has_any = sides.iter().any(|[side, _]| has_clues(side));
    let may_have_had =
        |[side, opposite]: &[&'static str; 2]| has_any && !has_clues(side) && (has_both || !has_clues(opposite));
    let lost = sides.into_iter().filter(may_have_had).flat_map(|[side, _]| on(side)).filter(|&spot| is_cut(spot));
    lost.flat_map(|spot| drawing.cells_at(Site::Margin(spot))).map(Spot::from).collect()
}

fn slots(drawing: &Drawing) -> Vec<Spot> {
    Spot::all(drawing.rows, drawing.cols, 1).filter(|&spot| drawing.cell(spot).is_none()).collect()
}

/// A slot next to the frame, moved so many cells further out, and its side of the board.
fn outwards(spot: Spot, depth: i32, drawing: &Drawing) -> (Spot, &'static str) {
    match spot {
        Spot { row: -1, .. } => (spot.step(-depth, 0), "top"),
        Spot { row, .. } if row == drawing.rows as i32 => (spot.step(depth, 0), "bottom"),
        Spot { col: -1, .. } => (spot.step(0, -depth), "left"),
        _ => (spot.step(0, depth), "right"),
    }
}

/// Whether a slot has ink in its middle and clean paper all round that, which a slot in a paragraph has not.
fn holds_one_clue(image: &RgbImage, board: &Board, spot: Spot) -> bool {
    const SIDE: usize = 12;
    let (mut middle, mut rim) = (Vec::new(), Vec::new());
    for (place, rgb) in resample::flattened(image, &board.cell(spot.row, spot.col), SIDE).into_iter().enumerate() {
        let is_rim = [place % SIDE, place / SIDE].iter().any(|at| !(1..SIDE - 1).contains(at));
        if is_rim { &mut rim } else { &mut middle }.extend(rgb.map(resample::luma));
    }
    let ink = quantile(&rim, 0.5) * (1.0 - INK);
    rim.len() == 4 * (SIDE - 1) && quantile(&rim, 0.0) > ink && quantile(&middle, 0.03) < ink
}

/// The board with as much of its margins as is clear of running text, for clues that stand `depth` cells out.
/// Clues keep to their rows and columns, so ink in line with two of the grid's lines is a heading or a paragraph.
fn clear_of_text(image: &RgbImage, board: &Board, depth: i32) -> Rect {
    const STEP: f32 = 0.1;
    let [rows, cols] = [board.rows, board.cols].map(|count| count as f32);
    let reach = |lines: usize, place: &dyn Fn(f32, f32) -> [f32; 2]| {
        let darkest = |line: usize, out: f32| {
            let [x, y] = place(line as f32, out);
            let patch = board.quad([x - STEP, y - STEP, x + STEP, y + STEP]);
            resample::flattened(image, &patch, 5).into_iter().flatten().map(resample::luma).fold(f32::MAX, f32::min)
        };
        let distances = (0..12).map(|step| depth as f32 + 1.0 + STEP * step as f32);
        let tones: Vec<(f32, Vec<f32>)> =
            distances.map(|out| (out, (0..=lines).map(|line| darkest(line, out)).collect())).collect();
        let seen: Vec<f32> =
            tones.iter().flat_map(|(_, tones)| tones).copied().filter(|&tone| tone < f32::MAX).collect();
        let ink = quantile(&seen, 0.8) * (1.0 - INK);
        let text = tones.iter().find(|(_, tones)| tones.iter().filter(|&&tone| tone < ink).count() > 1);
        text.map_or(f32::MAX, |(out, _)| out - STEP)
    };
    let min = Point::new(reach(board.rows, &|line, out| [-out, line]), reach(board.cols, &|line, out| [line, -out]));
    let max = Point::new(
        cols + reach(board.rows, &|line, out| [cols + out, line]),
        rows + reach(board.cols, &|line, out| [line, rows + out]),
    );
    Rect { min: min * -1.0, max }
}

/// `writing` has seen the margin from `depth` cells out.
fn add_ring(drawing: &mut Drawing, writing: &Writing<'_>, depth: i32) -> Result<(), Error> {
    let slots = slots(drawing);
    let answer = |spot| writing.sites.at(spot, "margin");
    // Captions and neighbouring grids put stray digits beside many boards; no puzzle has just one or two clues.
    let mut doubts: Vec<f32> = slots.iter().map(|&spot| answer(spot).of("none") + answer(spot).of("marker")).collect();
    doubts.sort_by(f32::total_cmp);
    if !is_printed(doubts.iter().copied().skip(1)) {
        return Ok(());
    }
    let within = Some(clear_of_text(writing.strings.image, writing.strings.board, depth));
    let strings = &StringReader { within, ..*writing.strings };
    let writing = &Writing { strings, written: writing.written.clone(), ..*writing };
    let stray = if doubts[drawing.rows - 1] < 0.5 { STRAY_AMONG_CLUES } else { 1.0 };
    // Those odds do not favour a lone arrow among upright clues, which is more likely the start of a caption.
    let is_slanted =
        |spot: &&Spot| ["none", "marker", "clue"].iter().map(|class| answer(**spot).of(class)).sum::<f32>() < 0.5;
    let slanted = if slots.iter().filter(is_slanted).count() < 2 { stray } else { 1.0 };
    let mut clues: Vec<(Site, Guesses)> = Vec::new();
    for spot in slots {
        let (printed_at, side) = outwards(spot, depth, drawing);
        let (clue, crop) = (answer(spot).of("clue"), writing.strings.margin_crop(side, printed_at));
        let mut parts = vec![writing.texts(&crop, printed_at, clue, |text| as_label(text).map(Mark::Text))?];
        let slants = [("up_left", -1, -1), ("up_right", -1, 1), ("down_left", 1, -1), ("down_right", 1, 1)];
        for (class, down, right) in slants {
            if depth == 0 && drawing.cell(spot.step(down, right)).is_some() {
                let slant = |text: &str| is_number(text).then(|| Mark::Slant(down, right, text.into()));
                parts.push(writing.texts("slant", spot, answer(spot).of(class) * slanted, slant)?);
            }
        }
        let numbers = parts[0].iter().filter(|(mark, _)| matches!(mark, Some(Mark::Text(text)) if is_number(text)));
        let clearest = numbers.map(|(_, share)| *share).fold(0.0, f32::max);
        let legible = if stray < 1.0 { clearest / clue.max(WORTH_READING) } else { 0.0 };
        let no_clue = (answer(spot).of("none") * stray + answer(spot).of("marker")) * (1.0 - LEGIBLE_WEIGHT * legible);
        parts.push(vec![(None, no_clue)]);
        clues.push((Site::Margin(spot), merged(parts)));
    }
    drawing.add_family(weighed_by_family(clues));
    Ok(())
}
