//! Measures the colour and width of each mark in the pixels, and asks the `sites` model for its form.

use std::f32::consts::TAU;

use super::rectify::Rectified;
use super::sites::{Answer, Sites};
use crate::input::geometry::Point;
use crate::puzzle::Shape;
use crate::puzzle::transcript::{Drawing, Form, Look, Mark, Pair, Site, Spot};
use crate::vision::alphabet::CELL_PIXELS;
use crate::vision::centre;
use crate::vision::quantile;

/// How far along a step a line is cut across: clear of the digits in the centres and of the grid's line between them.
const CUTS: [f32; 4] = [0.3, 0.38, 0.62, 0.7];
/// In cell widths: half of the widest line, and of the largest shape in a cell and on a line.
const LINE_REACH: f32 = 0.44;
const CELL_REACH: f32 = 0.47;
const DOT_REACH: f32 = 0.3;
/// On the scale from paper to ink. A line that seems fainter was missed by the cuts, and keeps its usual look.
const FAINTEST: f32 = 0.06;
/// On the same scale, just below the palest grey line that the press draws. A grey's channels differ by less than this.
const PALEST_PRINT: f32 = 0.11;
const GREYISH: u8 = 15;
/// On the same scale: a label is light on a fill that is this dark, and blur leaves so much ink on a white one.
const DARK_BADGE: f32 = 0.62;
const PALEST_BADGE: f32 = 0.17;
/// A form with less probability than this stays unnamed.
const SURE_FORM: f32 = 0.7;

type Ink = [f32; 3];

pub(super) fn add_looks(drawing: &mut Drawing, sites: &Sites, flat: &Rectified) {
    let look = |(&site, mark): (&Site, &Mark)| {
        let is_hollow = matches!(mark, Mark::Ring | Mark::WhiteDot);
        let (measured, form) = match (site, mark) {
            (Site::Link(pair), _) => {
                (line(flat, pair, pair.map(|end| drawing.marks.contains_key(&Site::Shape(end))))?, None)
            }
            (Site::Shade(spot), _) => (fill(flat, spot), None),
            (Site::Caged(spot), _) => (cage_outline(flat, sites, spot)?, None),
            (Site::Shape(spot), _) | (Site::Digit(spot), Mark::Strange) => {
                let form = pointer(sites.at(spot, "pointer")).or(shape(sites.at(spot, "form")));
                (body(flat, centre(spot), CELL_REACH, is_hollow, &form), form)
            }
            (Site::Edge(pair), _) => {
                let form = shape(sites.between(pair, ["left_form", "top_form"]));
                let middle = centre(pair[0]).towards(centre(pair[1]), 0.5);
                let is_labelled = matches!(mark, Mark::Text(_) | Mark::X | Mark::V);
                let mut measured =
                    if is_labelled { badge(flat, middle) } else { body(flat, middle, DOT_REACH, is_hollow, &form) };
                measured.width = measured.width.filter(|_| *mark != Mark::Bar);
                (measured, form)
            }
            (Site::Corner(spot), _) => {
                let below = spot.step(1, 1);
                let form = pointer(sites.at(below, "corner_pointer")).or(shape(sites.at(below, "corner_form")));
                let (middle, is_labelled) = (centre(spot) + Point::new(0.5, 0.5), matches!(mark, Mark::Text(_)));
                (if is_labelled { badge(flat, middle) } else { body(flat, middle, DOT_REACH, false, &form) }, form)
            }
            (Site::Margin(spot), Mark::Strange) => (Look::default(), pointer(sites.at(spot, "pointer"))),
            _ => return None,
        };
        Some((site, Look { form, ..measured }))
    };
    drawing.looks = drawing.marks.iter().filter_map(look).collect();
}

fn shape(answer: Answer<'_>) -> Option<Form> {
    let (class, _) = answer.iter().find(|&(_, probability)| probability > SURE_FORM)?;
    Some(Form::Shape(match class {
        "circle" => Shape::Circle,
        "square" => Shape::Square,
        "diamond" => Shape::Diamond,
        "triangle" => Shape::Triangle,
        "hexagon" => Shape::Hexagon,
        "star" => Shape::Star,
        "cross" => Shape::Cross,
        _ => return None,
    }))
}

fn pointer(answer: Answer<'_>) -> Option<Form> {
    let (class, _) = answer.iter().find(|&(class, probability)| probability > SURE_FORM && class != "none")?;
    let along = |back, forth| isize::from(class.contains(forth)) - isize::from(class.contains(back));
    Some(Form::Pointer(along("up", "down"), along("left", "right")))
}

/// Whether too little ink lies along a step for a printed line, as where one shows through from the back of the page.
pub(super) fn is_ghost(flat: &Rectified, pair: Pair) -> bool {
    let (depth, Look { colour: [red, green, blue], .. }) = cut_across(flat, pair, [false; 2]);
    depth < FAINTEST || (depth < PALEST_PRINT && red.abs_diff(green).max(green.abs_diff(blue)) < GREYISH)
}

/// `None` if the shapes at its ends leave nothing of it to measure.
fn line(flat: &Rectified, pair: Pair, has_shape: [bool; 2]) -> Option<Look> {
    let (depth, look) = cut_across(flat, pair, has_shape);
    (depth > FAINTEST).then_some(look)
}

/// How far a line stands out from its ground, and its look.
fn cut_across(flat: &Rectified, [from, to]: Pair, has_shape: [bool; 2]) -> (f32, Look) {
    let step = centre(to) - centre(from);
    let is_clear = |share: &f32| {
        [*share, 1.0 - share].into_iter().zip(has_shape).all(|(share, has)| !has || share * step.length() > 0.5)
    };
    let cuts: Vec<Point> = CUTS.into_iter().filter(is_clear).map(|share| centre(from) + step * share).collect();
    let across = Point::new(-step.y, step.x) * (1.0 / step.length());
    let half = (LINE_REACH / pixel()) as i32;
    let at = |offset: i32| median(flat, cuts.iter().map(|&cut| cut + across * (offset as f32 * pixel())));
    let profile: Vec<Ink> = (-half..=half).map(at).collect();
    let ground = lightest(&profile);
    // The lattice may be off by a pixel or two.
    let peak = (half as usize - 2..=half as usize + 2)
        .max_by(|&a, &b| gap(profile[a], ground).total_cmp(&gap(profile[b], ground)));
    let (before, after) = profile.split_at(peak.unwrap_or_default());
    let is_line = |ink: &&Ink| gap(**ink, ground) > gap(after[0], ground) / 2.0;
    let inked: Vec<Ink> =
        before.iter().rev().take_while(is_line).chain(after.iter().take_while(is_line)).copied().collect();
    // Only a wide line keeps its own colour beside its middle.
    let ink = if inked.len() > 4 { median_of(&inked) } else { after[0] };
    let width = Some(inked.len() as f32 * pixel());
    (gap(ink, ground), Look { colour: flat.colour_of(ink), width, ..Look::default() })
}

fn fill(flat: &Rectified, spot: Spot) -> Look {
    let side = CELL_PIXELS;
    let inner = side / 6..side - side / 6;
    Look { colour: flat.colour_of(flat.median(spot, inner.clone(), inner)), ..Look::default() }
}

/// The darkest ink just inside those sides of a cell along which a cage runs, if it has a colour. A thin black line
/// blurs to grey, which would be the wrong thing to keep.
fn cage_outline(flat: &Rectified, sites: &Sites, spot: Spot) -> Option<Look> {
    let sides =
        [("cage_top", 0.0, -1.0), ("cage_bottom", 0.0, 1.0), ("cage_left", -1.0, 0.0), ("cage_right", 1.0, 0.0)];
    let (_, x, y) = sides.into_iter().rfind(|(head, ..)| sites.at(spot, head).of("yes") > 0.5)?;
    let band =
        (0..3).flat_map(|depth| (-6..=6).map(move |along| (0.42 - depth as f32 * pixel(), along as f32 * pixel())));
    let inks: Vec<Ink> = band
        .filter_map(|(out, along)| flat.ink_at(centre(spot) + Point::new(x * out + y * along, y * out + x * along)))
        .collect();
    let ground = lightest(&inks);
    let ink = inks.into_iter().max_by(|a, b| gap(*a, ground).total_cmp(&gap(*b, ground)))?;
    let own = [0, 1, 2].map(|channel| ink[channel] - ground[channel]);
    let is_coloured = own.iter().copied().fold(f32::MAX, f32::min) < gap(ink, ground) / 2.0;
    Some(Look { colour: if is_coloured { flat.colour_of(ink) } else { [0; 3] }, ..Look::default() })
}

/// A shape about a point, from the median ink on rings round it, which a digit or a line through it does not sway.
fn body(flat: &Rectified, middle: Point, reach: f32, is_hollow: bool, form: &Option<Form>) -> Look {
    let ring = |radius: usize| {
        let angles = (0..12).map(|index| TAU * (index as f32 + 0.5) / 12.0);
        median(flat, angles.map(|angle| middle + Point::new(angle.cos(), angle.sin()) * (radius as f32 * pixel())))
    };
    if let Some(Form::Pointer(down, right)) = *form {
        return shaft(flat, middle, Point::new(right as f32, down as f32));
    }
    let rings: Vec<Ink> = (0..=(reach / pixel()) as usize).map(ring).collect();
    let ground = lightest(&rings);
    let strengths: Vec<f32> = rings.iter().map(|&ink| gap(ink, ground)).collect();
    // A digit may stand in the inner half of a cell's shape.
    let clear = if reach == CELL_REACH { rings.len() / 2 } else { 0 };
    let peak = (clear..rings.len()).max_by(|&a, &b| strengths[a].total_cmp(&strengths[b])).unwrap_or_default();
    let edge = peak + strengths[peak..].iter().take_while(|&&strength| strength > strengths[peak] / 2.0).count();
    let inside = median_of(&rings[clear.min(edge.saturating_sub(3))..edge.saturating_sub(1).max(1)]);
    let is_hollow = is_hollow || gap(inside, ground) < strengths[peak] / 4.0;
    // Rings measure a round shape; any other is left its usual size.
    let is_round = matches!(form, None | Some(Form::Shape(Shape::Circle)));
    let width = is_round.then(|| (2.0 * edge.max(1) as f32 - if is_hollow { 3.0 } else { 1.0 }).max(1.0) * pixel());
    Look { colour: flat.colour_of(if is_hollow { rings[peak] } else { inside }), width, is_hollow, form: None }
}

/// A shape with a label in it. Its fill shows between the label's strokes, and is the commoner ink there.
fn badge(flat: &Rectified, middle: Point) -> Look {
    let near =
        (0..49).map(|index| middle + Point::new((index % 7 - 3) as f32, (index / 7 - 3) as f32) * (1.3 * pixel()));
    let inks: Vec<Ink> = near.filter_map(|point| flat.ink_at(point)).collect();
    let (ink, light) = (median_of(&inks), lightest(&inks));
    let strength = |ink: Ink| gap(ink, [0.0; 3]);
    let fill = if strength(ink) > DARK_BADGE { ink } else { light };
    let is_hollow = strength(fill) < PALEST_BADGE;
    Look { colour: if is_hollow { [0; 3] } else { flat.colour_of(fill) }, is_hollow, ..Look::default() }
}

/// An arrow has too little ink for rings to find, so this looks for the strongest across its middle.
fn shaft(flat: &Rectified, middle: Point, along: Point) -> Look {
    let across = Point::new(-along.y, along.x) * (pixel() / along.length());
    let at =
        |offset: i8| median(flat, [-0.08, 0.0, 0.08].map(|share| middle + along * share + across * f32::from(offset)));
    let ink = (-4..=4).map(at).max_by(|a, b| gap(*a, [0.0; 3]).total_cmp(&gap(*b, [0.0; 3]))).unwrap_or_default();
    Look { colour: flat.colour_of(ink), ..Look::default() }
}

/// In cell widths from the board's top left, like every point here.
fn pixel() -> f32 {
    1.0 / CELL_PIXELS as f32
}

fn median(flat: &Rectified, points: impl IntoIterator<Item = Point>) -> Ink {
    median_of(&points.into_iter().filter_map(|point| flat.ink_at(point)).collect::<Vec<_>>())
}

fn median_of(inks: &[Ink]) -> Ink {
    [0, 1, 2].map(|channel| quantile(&inks.iter().map(|ink| ink[channel]).collect::<Vec<_>>(), 0.5))
}

fn lightest(inks: &[Ink]) -> Ink {
    inks.iter().copied().min_by(|a, b| a.iter().sum::<f32>().total_cmp(&b.iter().sum())).unwrap_or_default()
}

/// By the channel in which two inks differ most.
fn gap(first: Ink, second: Ink) -> f32 {
    first.iter().zip(second).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}
