//! Writes a scene as SVG. Text goes as outlines, so that it looks the same without the font.

use tiny_skia::{Path, PathSegment, Point};

use super::scene::{DASH, SCALE, Scene, Shape, Style};

pub(super) fn write(scene: &Scene) -> String {
    let ([left, top], [width, height]) = scene.page();
    let size = format!(r#"width="{width}" height="{height}""#);
    let shapes = elements(scene);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" {size} viewBox=\"{left} {top} {width} {height}\" \
         stroke-linejoin=\"round\">\n<rect x=\"{left}\" y=\"{top}\" {size} fill=\"#fff\"/>\n{shapes}</svg>\n"
    )
}

pub(super) fn elements(scene: &Scene) -> String {
    scene.shapes().map(element).collect()
}

fn element(shape: &Shape) -> String {
    let [red, green, blue] = shape.colour;
    let colour = format!("#{red:02x}{green:02x}{blue:02x}");
    let stroke = |width| format!(r#"fill="none" stroke="{colour}" stroke-width="{}""#, pixels(width));
    let paint = match shape.style {
        Style::Fill => format!(r#"fill="{colour}""#),
        Style::Stroke(width) => format!(r#"{} stroke-linecap="round""#, stroke(width)),
        Style::Dashed(width) => format!(r#"{} stroke-dasharray="{}""#, stroke(width), pixels(DASH)),
    };
    let label = shape.label.as_deref().map(|text| format!(r#" aria-label="{}""#, escaped(text))).unwrap_or_default();
    format!("<path{label} {paint} d=\"{}\"/>\n", path_data(&shape.path))
}

pub(super) fn path_data(path: &Path) -> String {
    let command = |letter: char, points: &[Point]| {
        let points: Vec<_> = points.iter().map(|point| format!("{} {}", pixels(point.x), pixels(point.y))).collect();
        format!("{letter}{}", points.join(" "))
    };
    let segment = |segment| match segment {
        PathSegment::MoveTo(to) => command('M', &[to]),
        PathSegment::LineTo(to) => command('L', &[to]),
        PathSegment::QuadTo(control, to) => command('Q', &[control, to]),
        PathSegment::CubicTo(first, second, to) => command('C', &[first, second, to]),
        PathSegment::Close => command('Z', &[]),
    };
    path.segments().map(segment).collect()
}

/// A length in cell widths, to a hundredth of a pixel.
pub(super) fn pixels(length: f32) -> f32 {
    (length * SCALE * 100.0).round() / 100.0
}

/// XML has no way to write most control characters, even as references.
pub(super) fn escaped(text: &str) -> String {
    let text = text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
