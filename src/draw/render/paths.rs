//! Lines, thermometers, arrows and links.

use super::geometry::Geometry;
use super::scene::{Layer, Point, Scene, Style, WHITE, chevron, circle, heading, moved};
use super::symbols;
use crate::puzzle::figure::typeset;
use crate::puzzle::{Figure, Shape, Sort};

/// In cell widths.
const PILL_RADIUS: f32 = 0.4;

pub(super) fn draw(scene: &mut Scene, geometry: &Geometry, figure: &Figure) {
    let mut points: Vec<Point> = geometry.places(figure).into_iter().map(|place| geometry.centre_of(place)).collect();
    let (width, colour) = (figure.thickness() as f32, figure.ink().rgb());
    let (style, start) = (Style::Stroke(width), points[0]);
    match &mut points[..] {
        // A line of one point would not show at all.
        [only] => scene.add(Layer::Underlay, circle(*only, width / 2.0), Style::Fill, colour),
        [.., before, tip] if figure.sort == Sort::Arrow => {
            let direction = heading(*before, *tip);
            *tip = moved(*tip, direction, 0.12);
            scene.line(Layer::Underlay, chevron(*tip, direction, 0.13 + width), style, colour);
        }
        [first, second, .., next_to_last, last] if figure.shape == Some(Shape::Diagonal) => {
            let half_step_beyond = |end: Point, inner: Point| moved(end, [end[0] - inner[0], end[1] - inner[1]], 0.5);
            (*first, *last) = (half_step_beyond(*first, *second), half_step_beyond(*last, *next_to_last));
        }
        _ => {}
    }
    scene.line(Layer::Underlay, points, style, colour);
    let pill = figure.circle.iter().map(|&cell| geometry.centre(cell));
    scene.line(Layer::Shapes, pill.clone(), Style::Stroke(2.0 * PILL_RADIUS + width.min(0.1)), colour);
    scene.line(Layer::Shapes, pill, Style::Stroke(2.0 * PILL_RADIUS - width.min(0.1)), WHITE);
    figure.ends().iter().for_each(|end| symbols::draw(scene, geometry, end));
    scene.text(&typeset(&figure.label), start, figure.label_height() as f32, figure.label_ink().rgb());
}
