//! The figures that lie on the board.

use std::collections::HashMap;

use super::geometry::{Geometry, place};
use super::scene::{
    BLACK, Colour, Layer, Point, Scene, Style, WHITE, circle, heading, midpoint, moved, rectangle, turned,
};
use crate::draw::glyphs;
use crate::puzzle::transcript::{Dot, Figure, Shape, Sign, Tone, connected_groups};
use crate::puzzle::{Cell, Direction};

const PALE: Colour = [205; 3];
const MEDIUM: Colour = [135; 3];
pub(super) const UNKNOWN: Colour = [215, 105, 0];
const TONES: [Colour; 9] = [
    [216, 216, 216],
    [190, 218, 245],
    [250, 225, 165],
    [195, 232, 190],
    [245, 198, 205],
    [218, 202, 240],
    [175, 232, 228],
    [240, 242, 160],
    [226, 200, 175],
];

/// In cell widths.
const SMALL_TEXT: f32 = 0.18;
const ARROW_RING: f32 = 0.4;
const ARROW_LINE: f32 = 0.035;
const CAGE_INSET: f32 = 0.09;

pub(super) fn draw(scene: &mut Scene, geometry: &Geometry, figures: &[Figure]) {
    draw_shades(scene, geometry, figures);
    let centres = |cells: &[Cell]| cells.iter().map(|&cell| geometry.centre(cell)).collect::<Vec<_>>();
    for figure in figures {
        match figure {
            Figure::Shape { cell, shape } => draw_shape(scene, geometry.centre(*cell), *shape),
            Figure::Cage { cells, sum } => draw_cage(scene, geometry, cells, *sum),
            Figure::Diagonal(direction) => {
                draw_diagonal(scene, &centres(&geometry.puzzle.grids[0].diagonal(*direction)))
            }
            Figure::Line { cells } => draw_thick_line(scene, centres(cells), 0.16, [175; 3]),
            Figure::Thermo { cells } => {
                let bulb = cells.first().and_then(|&cell| circle(geometry.centre(cell), 0.38));
                scene.add(Layer::Underlay, bulb, Style::Fill, PALE);
                draw_thick_line(scene, centres(cells), 0.28, PALE);
            }
            Figure::Arrow { circle, path } => draw_arrow(scene, &centres(circle), centres(path)),
            Figure::Dot { pair, dot } => {
                let (at, across) = edge(scene, geometry, *pair);
                draw_dot(scene, at, across, *dot);
            }
            Figure::Sign { pair, sign } => {
                let (at, across) = edge(scene, geometry, *pair);
                draw_sign(scene, at, across, *sign);
            }
            Figure::EdgeText { pair, text } => {
                let (at, _) = edge(scene, geometry, *pair);
                let is_lone_sign = !text.contains(|letter: char| letter.is_ascii_digit());
                scene.badge(&typeset(text), at, if is_lone_sign { 1.5 * SMALL_TEXT } else { SMALL_TEXT });
            }
            Figure::CornerText { at, text, slash } => draw_corner_text(scene, geometry.amid(*at), text, *slash),
            Figure::CornerCircle { at, digits } => draw_corner_circle(scene, geometry.amid(*at), digits),
            Figure::Unknown { cells, .. } => {
                scene.add(Layer::Lines, geometry.outline(cells, 0.14), Style::Dashed(0.045), UNKNOWN);
            }
            Figure::Shade { .. } | Figure::Margin { .. } | Figure::Slant { .. } | Figure::Words(_) => {}
        }
    }
}

/// Shades fill their cells, unless two groups meet: then white gaps part them, and one on top of another is smaller.
fn draw_shades(scene: &mut Scene, geometry: &Geometry, figures: &[Figure]) {
    let shades = figures.iter().enumerate().filter_map(|(index, figure)| match figure {
        Figure::Shade { cells, tone } => Some((index, cells, *tone)),
        _ => None,
    });
    let owners: HashMap<_, _> =
        shades.clone().flat_map(|(index, cells, _)| cells.iter().map(move |&cell| (place(cell), index))).collect();
    let meets_another = |(&at, owner): (_, &usize)| {
        let mut neighbours = (0..geometry.side_count()).filter_map(|side| owners.get(&geometry.across(at, side)));
        neighbours.any(|other| other != owner)
    };
    let gap = if owners.iter().any(meets_another) { 0.07 } else { 0.0 };

    let mut depths = HashMap::<Cell, u8>::new();
    for (_, cells, Tone(tone)) in shades {
        let depth = cells.iter().filter_map(|cell| depths.get(cell)).copied().max().unwrap_or(0);
        depths.extend(cells.iter().map(|&cell| (cell, (depth + 1).min(3))));
        let outline = geometry.outline(cells, gap + 0.1 * f32::from(depth));
        scene.add(Layer::Shading, outline.clone(), Style::Fill, TONES[tone % TONES.len()]);
        if depth > 0 {
            scene.add(Layer::Shading, outline, Style::Stroke(0.02), WHITE);
        }
    }
}

fn draw_shape(scene: &mut Scene, centre: Point, shape: Shape) {
    match shape {
        Shape::Disc => scene.add(Layer::Underlay, circle(centre, 0.39), Style::Fill, PALE),
        Shape::Ring => scene.add(Layer::Lines, circle(centre, 0.39), Style::Stroke(ARROW_LINE), MEDIUM),
        Shape::Square => scene.add(Layer::Underlay, rectangle(centre, [0.74; 2]), Style::Fill, PALE),
    }
}

fn draw_cage(scene: &mut Scene, geometry: &Geometry, cells: &[Cell], sum: Option<u32>) {
    scene.add(Layer::Lines, geometry.outline(cells, CAGE_INSET), Style::Dashed(0.018), BLACK);
    let firsts: Vec<_> = connected_groups(cells.iter().copied()).iter().map(|part| geometry.centre(part[0])).collect();
    // The parts of a scattered cage are tied together by a hairline between their first cells.
    scene.line(Layer::Underlay, firsts.iter().map(|&[x, y]| [x - 0.3, y - 0.3]), Style::Stroke(0.012), MEDIUM);
    if let Some((sum, [x, y])) = sum.zip(firsts.first()) {
        let (text, height) = (sum.to_string(), 0.15);
        scene.badge(&text, [x - 0.44 + glyphs::text_width(&text, height) / 2.0, y - 0.345], height);
    }
}

fn draw_diagonal(scene: &mut Scene, centres: &[Point]) {
    if let [first, second, .., next_to_last, last] = *centres {
        let half_step_beyond = |end: Point, inner: Point| moved(end, [end[0] - inner[0], end[1] - inner[1]], 0.5);
        let ends = [half_step_beyond(first, second), half_step_beyond(last, next_to_last)];
        scene.line(Layer::Underlay, ends, Style::Stroke(0.035), [165; 3]);
    }
}

fn draw_thick_line(scene: &mut Scene, points: Vec<Point>, width: f32, colour: Colour) {
    // A line of one point would not show at all.
    scene.add(Layer::Underlay, points.first().and_then(|&first| circle(first, width / 2.0)), Style::Fill, colour);
    scene.line(Layer::Underlay, points, Style::Stroke(width), colour);
}

fn draw_arrow(scene: &mut Scene, ring: &[Point], mut path: Vec<Point>) {
    let distance = |a: Point, b: Point| (a[0] - b[0]).hypot(a[1] - b[1]);
    let Some(&first) = path.first() else { return };
    let Some(&start) = ring.iter().min_by(|&&a, &&b| distance(a, first).total_cmp(&distance(b, first))) else { return };
    if let [centre] = *ring {
        draw_shape(scene, centre, Shape::Ring);
    } else {
        scene.line(Layer::Lines, ring.iter().copied(), Style::Stroke(2.0 * ARROW_RING + ARROW_LINE), MEDIUM);
        scene.line(Layer::Lines, ring.iter().copied(), Style::Stroke(2.0 * ARROW_RING - ARROW_LINE), WHITE);
    }
    path.insert(0, moved(start, heading(start, first), ARROW_RING));
    if let [.., before, tip] = &mut path[..] {
        let direction = heading(*before, *tip);
        *tip = moved(*tip, direction, 0.12);
        scene.line(Layer::Lines, chevron(*tip, direction, 0.16), Style::Stroke(ARROW_LINE), MEDIUM);
    }
    scene.line(Layer::Lines, path, Style::Stroke(ARROW_LINE), MEDIUM);
}

/// The three points of an arrowhead.
pub(super) fn chevron(tip: Point, direction: Point, length: f32) -> [Point; 3] {
    let barb = |side: f32| moved(moved(tip, direction, -length), turned(direction), 0.75 * length * side);
    [barb(1.0), tip, barb(-1.0)]
}

/// The point between a pair, and the direction from its first cell to its second.
/// Cells that share no edge are tied by a hairline, or the mark would seem to belong to others.
fn edge(scene: &mut Scene, geometry: &Geometry, pair: [Cell; 2]) -> (Point, Point) {
    let [from, to] = geometry.pair(pair);
    if (from[0] - to[0]).hypot(from[1] - to[1]) > 1.1 {
        scene.line(Layer::Underlay, [from, to], Style::Stroke(0.012), MEDIUM);
    }
    (midpoint(from, to), heading(from, to))
}

fn draw_dot(scene: &mut Scene, at: Point, across: Point, dot: Dot) {
    match dot {
        Dot::White => scene.outlined(Layer::Badges, circle(at, 0.1), WHITE, BLACK),
        Dot::Black => scene.outlined(Layer::Badges, circle(at, 0.1), BLACK, BLACK),
        Dot::Bar => {
            let corner = |[along, out]: Point| moved(moved(at, turned(across), 0.27 * along), across, 0.06 * out);
            let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(corner);
            scene.outlined(Layer::Badges, glyphs::polygon(corners), WHITE, BLACK);
        }
    }
}

fn draw_sign(scene: &mut Scene, at: Point, across: Point, sign: Sign) {
    match sign {
        Sign::X => scene.badge("X", at, 0.22),
        Sign::V => scene.badge("V", at, 0.22),
        Sign::Greater => {
            scene.add(Layer::Badges, circle(at, 0.15), Style::Fill, WHITE);
            scene.line(Layer::Text, chevron(moved(at, across, 0.07), across, 0.14), Style::Stroke(0.035), BLACK);
        }
    }
}

fn draw_corner_text(scene: &mut Scene, at: Point, text: &str, slash: Option<Direction>) {
    if let Some(slash) = slash {
        let direction = [1.0, if slash == Direction::Down { 1.0 } else { -1.0 }];
        scene.line(Layer::Lines, [-0.27, 0.27].map(|reach| moved(at, direction, reach)), Style::Stroke(0.03), BLACK);
    }
    scene.badge(&typeset(text), at, SMALL_TEXT);
}

fn draw_corner_circle(scene: &mut Scene, [x, y]: Point, digits: &[u8]) {
    scene.outlined(Layer::Badges, circle([x, y], 0.26), WHITE, BLACK);
    let rows = digits.chunks(2);
    let middle = (rows.len() as f32 - 1.0) / 2.0;
    for (index, row) in rows.enumerate() {
        let text = row.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        scene.text(&text, [x, y + 0.19 * (index as f32 - middle)], glyphs::fitted_height(&text, 0.14, 0.34), BLACK);
    }
}

/// Replaces ASCII operators with those of print.
fn typeset(text: &str) -> String {
    text.replace('*', "×").replace('/', "÷").replace('-', "−")
}
