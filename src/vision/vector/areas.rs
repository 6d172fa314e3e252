//! Takes the grid's own lines, the shading and the cages' outlines off a sheet.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::piece::{Piece, off_line};
use super::sheet::{Sheet, WHITE, centre, is_alike, spot_at};
use crate::input::artwork::Rgb;
use crate::input::geometry::{Point, Rect};
use crate::puzzle::transcript::{Drawing, Look, Mark, Site, Spot, ordered};

/// A line that lies this near to one of the grid's is that line, and a cage's outline lies up to this far inside it.
const ON_LINE: f32 = 0.035;
const DEEPEST_INSET: f32 = 0.21;
/// No cage's outline is thicker, and no bar thinner.
const THIN: f32 = 0.07;
/// A filled square that is smaller than this is a shape in its cell.
const LEAST_SHADING: f32 = 0.87;
/// A cell is shaded if a fill reaches this far from its centre towards each corner, which no circle in it does.
const PROBE: f32 = 0.31;
/// The channels of a grey differ by no more than this.
const GREYISH: u8 = 60;
/// The lines between the boxes are a fifth of a grid's.
const LEAST_SHARE_OF_GRID: f32 = 0.15;

pub(super) fn take_grid(sheet: &mut Sheet) {
    let frame = sheet.frame();
    // A thick frame may be drawn round the cells.
    let is_on_line =
        |at: f32| off_line(at) < ON_LINE || [-at, at - frame.max.x].iter().any(|out| (0.0..0.2).contains(out));
    let follows_line = |[from, to]: [Point; 2]| {
        [(from.x, to.x), (from.y, to.y)].into_iter().any(|(from, to)| is_on_line(from) && (from - to).abs() < 0.02)
    };
    let mut rules = Vec::new();
    for piece in &mut sheet.pieces {
        let pen = piece.stroke;
        let Rect { min, max } = piece.bounds;
        let (is_flat, middle) = (max.x - min.x > max.y - min.y, piece.centre());
        let (along, across) = if is_flat { (middle.x, middle.y) } else { (middle.y, middle.x) };
        let thickness = piece.stroke.map_or(0.0, |stroke| stroke.width) + piece.breadth();
        let may_be_bar = piece.extent() < 0.95 && thickness > THIN && off_line(along) > 0.45;
        let is_rule = is_on_line(across) && piece.breadth() < 0.2 && piece.corners().len() <= 4 && !may_be_bar;
        let length = |steps: &mut dyn Iterator<Item = [Point; 2]>| steps.map(|[a, b]| a.distance(b)).sum::<f32>();
        // The frame's corners may be rounded.
        let is_ruled = length(&mut piece.steps().filter(|&step| follows_line(step))) > 0.9 * length(&mut piece.steps());
        if is_rule && (piece.extent() > 2.5 * piece.breadth() || piece.extent() < 0.1) {
            (piece.fill, piece.stroke) = (None, None);
        } else if is_ruled && piece.extent() > 0.9 {
            piece.stroke = None;
        }
        if let (Some(pen), None) = (pen, piece.stroke) {
            rules.push(((pen.colour, pen.is_dashed), (piece.clone(), length(&mut piece.steps()))));
        }
    }
    sheet.strays.extend(foreign_rules(rules, frame));
    sheet.pieces.retain(|piece| piece.fill.is_some() || piece.stroke.is_some());
}

/// A few short lines in a colour or a dash of their own are a figure that runs along the grid's lines.
/// Each line comes with its colour, whether it is dashed, and its length.
fn foreign_rules(rules: Vec<((Rgb, bool), (Piece, f32))>, frame: Rect) -> Vec<Point> {
    let total: f32 = rules.iter().map(|(_, (_, length))| length).sum();
    let is_foreign = |((colour, is_dashed), own): &((Rgb, bool), Vec<(Piece, f32)>)| {
        let is_coloured = colour.iter().minmax().into_option().is_some_and(|(low, high)| high - low > GREYISH);
        (*is_dashed || is_coloured)
            && own.iter().map(|(_, length)| length).sum::<f32>() < LEAST_SHARE_OF_GRID * total
            && own.iter().all(|(piece, _)| piece.extent() < frame.max.x - 0.5)
    };
    let pens = rules.into_iter().into_group_map().into_iter().filter(is_foreign);
    pens.flat_map(|(_, own)| own).map(|(piece, _)| piece.centre()).collect()
}

/// Gives the colour of each cell.
pub(super) fn take_shading(sheet: &mut Sheet, drawing: &mut Drawing) -> BTreeMap<Spot, Rgb> {
    let frame = sheet.frame();
    let is_area = |piece: &Piece| {
        let hugs_lines =
            |point: &Point| off_line(point.x).min(off_line(point.y)) < DEEPEST_INSET || !frame.contains(*point);
        let covers_a_cell = || drawing.spots().any(|spot| probes(spot).all(|probe| piece.contains(probe)));
        piece.fill.is_some() && piece.extent() > LEAST_SHADING && piece.points.iter().all(hugs_lines) && covers_a_cell()
    };
    let mut areas = Vec::new();
    for piece in sheet.pieces.iter_mut().filter(|piece| is_area(piece)) {
        areas.push(piece.clone());
        piece.fill = None;
    }
    sheet.pieces.retain(|piece| piece.fill.is_some() || piece.stroke.is_some());
    let colours: BTreeMap<Spot, Rgb> = drawing.spots().map(|spot| (spot, colour_at(&areas, centre(spot)))).collect();
    let is_page = |area: &Piece| drawing.spots().all(|spot| area.contains(centre(spot)));
    let lightest = colours.values().copied().max_by_key(|colour| colour.map(u32::from).iter().sum::<u32>());
    let paper = lightest.filter(|_| areas.iter().any(is_page) || colours.values().all_equal()).unwrap_or(WHITE);
    let is_shaded = |colour: Rgb| !is_alike(colour, paper);
    for (&spot, &colour) in colours.iter().filter(|(_, colour)| is_shaded(**colour)) {
        drawing.put(Site::Shade(spot), Mark::Present, Look { colour, ..Look::default() });
    }
    for pair @ [first, second] in drawing.edges() {
        let beside_line = [0.47, 0.53].map(|share| colour_at(&areas, centre(first).towards(centre(second), share)));
        let has_gap = is_shaded(colours[&first]) && !beside_line.into_iter().any(is_shaded);
        if has_gap || !is_alike(colours[&first], colours[&second]) {
            drawing.marks.insert(Site::Contrast(pair), Mark::Present);
        }
    }
    colours
}

fn probes(spot: Spot) -> impl Iterator<Item = Point> {
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .into_iter()
        .map(move |(x, y)| centre(spot) + Point::new(x, y) * PROBE)
}

fn colour_at(areas: &[Piece], point: Point) -> Rgb {
    let (mut under, mut colour) = (WHITE, WHITE);
    for (area, fill) in areas.iter().filter(|area| area.contains(point)).filter_map(|area| Some((area, area.fill?))) {
        (under, colour) = if area.is_hole { (under, under) } else { (colour, fill.colour) };
    }
    colour
}

pub(super) fn take_cages(sheet: &mut Sheet, drawing: &mut Drawing) {
    let frame = sheet.frame();
    let is_inset = |at: f32| (ON_LINE / 2.0..DEEPEST_INSET).contains(&off_line(at));
    let is_wall = |[from, to]: &[Point; 2]| {
        [(from.x, to.x), (from.y, to.y)].into_iter().any(|(from, to)| is_inset(from) && (from - to).abs() < 0.01)
    };
    let may_be_outline = |piece: &Piece| {
        let is_near_corner = |point: &Point| off_line(point.x).max(off_line(point.y)) < 0.4;
        piece.stroke.is_some_and(|stroke| stroke.width < THIN && !is_alike(stroke.colour, WHITE))
            && [piece.bounds.min, piece.bounds.max].iter().all(|&corner| frame.contains(corner))
            && piece.steps().any(|step| is_wall(&step))
            && piece.steps().all(|step| is_wall(&step) || step.iter().all(is_near_corner))
    };
    // A small square may be a shape. It is a cage, or a part of one, if it is in the pen of one that is surely so.
    let has_sum = |piece: &Piece| {
        let is_in_corner = |point: Point| point.x.fract().max(point.y.fract()) < 0.4;
        sheet
            .words
            .iter()
            .any(|word| spot_at(word.centre()) == spot_at(piece.centre()) && is_in_corner(word.bounds.max))
    };
    let is_sure = |piece: &&Piece| {
        let is_dashed = piece.stroke.is_some_and(|stroke| stroke.is_dashed);
        is_dashed || piece.extent() > 1.0 || piece.points.len() == 2 || (piece.extent() > 0.6 && has_sum(piece))
    };
    let mut pens: Vec<_> =
        sheet.pieces.iter().filter(|piece| may_be_outline(piece)).filter(is_sure).map(|piece| piece.stroke).collect();
    pens.dedup();
    // An underline runs where a wall might, and encloses nothing.
    let walls = sheet.pieces.iter().filter(|piece| may_be_outline(piece));
    let walls = walls
        .flat_map(|piece| piece.steps().filter(is_wall).map(|[from, to]| (piece.stroke, (from.y - to.y).abs() < 0.01)));
    let walls: Vec<_> = walls.dedup().collect();
    pens.retain(|&pen| [true, false].iter().all(|&is_flat| walls.contains(&(pen, is_flat))));
    for piece in sheet.pieces.extract_if(.., |piece| may_be_outline(piece) && pens.contains(&piece.stroke)) {
        let look = Look { colour: piece.stroke.map_or([0; 3], |stroke| stroke.colour), ..Look::default() };
        for [inside, beyond] in piece.steps().filter(is_wall).flat_map(sides_along) {
            if drawing.has_cell(inside) {
                drawing.put(Site::Caged(inside), Mark::Present, look.clone());
                drawing
                    .marks
                    .extend(drawing.has_cell(beyond).then(|| (Site::Outline(ordered(inside, beyond)), Mark::Present)));
            }
        }
    }
}

/// Each cell past whose middle a wall runs, with its neighbour on that side.
fn sides_along([from, to]: [Point; 2]) -> Vec<[Spot; 2]> {
    let is_flat = (from.x - to.x).abs() > (from.y - to.y).abs();
    let (across, from, to) = if is_flat { (from.y, from.x, to.x) } else { (from.x, from.y, to.y) };
    let lines = [across.floor(), across.floor() + if across.fract() < 0.5 { -1.0 } else { 1.0 }];
    let passed = (from.min(to) + 0.3).floor() as i32..=(from.max(to) - 0.3).floor() as i32;
    let spot =
        |along: i32, line: f32| if is_flat { Spot::new(line as i32, along) } else { Spot::new(along, line as i32) };
    passed.map(|along| lines.map(|line| spot(along, line))).collect()
}
