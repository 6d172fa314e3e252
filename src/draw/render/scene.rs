//! A drawing as a list of filled and stroked paths, from which both the SVG and the PNG are made.

use std::collections::BTreeMap;

use tiny_skia::{Path, PathBuilder, Rect, Transform};

use crate::draw::glyphs;

/// In cell widths, y down.
pub(super) type Point = [f32; 2];
pub(super) type Colour = [u8; 3];

pub(super) const WHITE: Colour = [255; 3];
pub(super) const BLACK: Colour = [20; 3];
const HAIRLINE: Colour = [135; 3];

/// Pixels in a cell's width.
pub(super) const SCALE: f32 = 72.0;
/// White space around the drawing, in cell widths.
const MARGIN: f32 = 0.4;

/// What lies over what, from the bottom up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Layer {
    Shading,
    /// Coloured shapes in cells, which lines run over.
    Fills,
    /// Lines through the cells, which the grid's own lines cross.
    Underlay,
    /// White and empty shapes in cells, which hide the lines that end in them.
    Shapes,
    Grid,
    Lines,
    /// Dots, and the patches behind small text.
    Badges,
    Text,
}

#[derive(Clone, Copy)]
pub(super) enum Style {
    Fill,
    /// A line of that width, with round ends and corners.
    Stroke(f32),
    /// The same with dashes and gaps of length [`DASH`], and square ends.
    Dashed(f32),
}

pub(super) const DASH: f32 = 0.07;

pub(super) struct Shape {
    pub path: Path,
    pub style: Style,
    pub colour: Colour,
    /// What the path spells, for screen readers and searches.
    pub label: Option<String>,
}

#[derive(Default)]
pub(super) struct Scene {
    /// Each in the order of adding.
    layers: BTreeMap<Layer, Vec<Shape>>,
}

impl Scene {
    pub fn add(&mut self, layer: Layer, path: Option<Path>, style: Style, colour: Colour) {
        self.layers.entry(layer).or_default().extend(path.map(|path| Shape { path, style, colour, label: None }));
    }

    pub fn line(&mut self, layer: Layer, points: impl IntoIterator<Item = Point>, style: Style, colour: Colour) {
        let mut path = PathBuilder::new();
        glyphs::trace(&mut path, points);
        self.add(layer, path.finish(), style, colour);
    }

    pub fn text(&mut self, text: &str, centre: Point, height: f32, colour: Colour) {
        self.turned_text(text, centre, height, colour, 0.0);
    }

    /// Text that is turned clockwise about its centre.
    pub fn turned_text(&mut self, text: &str, centre @ [x, y]: Point, height: f32, colour: Colour, degrees: f32) {
        let path = glyphs::text(text, centre, height)
            .and_then(|path| path.transform(Transform::from_rotate_at(degrees, x, y)));
        let shape = |path| Shape { path, style: Style::Fill, colour, label: Some(text.into()) };
        self.layers.entry(Layer::Text).or_default().extend(path.map(shape));
    }

    /// A thin line that ties together the parts of one figure.
    pub fn hairline(&mut self, points: impl IntoIterator<Item = Point>) {
        self.line(Layer::Underlay, points, Style::Stroke(0.012), HAIRLINE);
    }

    /// Small text on a white patch that clears the lines beneath it.
    pub fn badge(&mut self, text: &str, centre: Point, height: f32, colour: Colour) {
        let size = [glyphs::text_width(text, height) + 0.05, height + 0.1];
        self.add(Layer::Badges, rectangle(centre, size), Style::Fill, WHITE);
        self.text(text, centre, height, colour);
    }

    /// From the bottom up.
    pub fn shapes(&self) -> impl Iterator<Item = &Shape> {
        self.layers.values().flatten()
    }

    /// The top left and the bottom right of all that is drawn.
    pub fn bounds(&self) -> [Point; 2] {
        self.shapes().map(|shape| shape.path.bounds()).fold([[0.0; 2]; 2], |[low, high], bounds| {
            [
                [low[0].min(bounds.left()), low[1].min(bounds.top())],
                [high[0].max(bounds.right()), high[1].max(bounds.bottom())],
            ]
        })
    }

    /// The page's top left and its size, in whole pixels so that grid lines come out sharp.
    pub fn page(&self) -> ([f32; 2], [f32; 2]) {
        let [low, high] = self.bounds();
        let origin = low.map(|edge| ((edge - MARGIN) * SCALE).floor());
        (origin, [0, 1].map(|axis| ((high[axis] + MARGIN) * SCALE).ceil() - origin[axis]))
    }
}

pub(super) fn circle([x, y]: Point, radius: f32) -> Option<Path> {
    PathBuilder::from_circle(x, y, radius)
}

pub(super) fn rectangle([x, y]: Point, [width, height]: [f32; 2]) -> Option<Path> {
    Rect::from_xywh(x - width / 2.0, y - height / 2.0, width, height).map(PathBuilder::from_rect)
}

/// The point that is `distance` from `from` along the unit vector `direction`.
pub(super) fn moved(from: Point, direction: Point, distance: f32) -> Point {
    [from[0] + direction[0] * distance, from[1] + direction[1] * distance]
}

/// The unit vector from one point to another; rightwards if they coincide.
pub(super) fn heading(from: Point, to: Point) -> Point {
    let (x, y) = (to[0] - from[0], to[1] - from[1]);
    let length = x.hypot(y);
    if length > 0.0 { [x / length, y / length] } else { [1.0, 0.0] }
}

/// The three points of an arrowhead.
pub(super) fn chevron(tip: Point, direction @ [x, y]: Point, length: f32) -> [Point; 3] {
    let barb = |side: f32| moved(moved(tip, direction, -length), [-y, x], 0.75 * length * side);
    [barb(1.0), tip, barb(-1.0)]
}

pub(super) fn midpoint(a: Point, b: Point) -> Point {
    [a[0].midpoint(b[0]), a[1].midpoint(b[1])]
}
