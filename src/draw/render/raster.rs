//! Paints a scene into pixels.

use image::RgbImage;
use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, Pixmap, Stroke, StrokeDash, Transform};

use super::scene::{DASH, SCALE, Scene, Style};
use crate::{Error, Limit, input};

pub(super) fn paint(scene: &Scene) -> Result<RgbImage, Error> {
    let ([left, top], size) = scene.page();
    let [width, height] = size.map(|length| length as u32);
    input::check_size(width, height)?;
    let mut pixmap = Pixmap::new(width, height).ok_or(Error::TooLarge(Limit::Pixels))?;
    pixmap.fill(Color::WHITE);

    let transform = Transform::from_row(SCALE, 0.0, 0.0, SCALE, -left, -top);
    for shape in scene.shapes() {
        let [red, green, blue] = shape.colour;
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, 255);
        let (width, line_cap, dash) = match shape.style {
            Style::Fill => {
                pixmap.fill_path(&shape.path, &paint, FillRule::Winding, transform, None);
                continue;
            }
            Style::Stroke(width) => (width, LineCap::Round, None),
            Style::Dashed(width) => (width, LineCap::Butt, StrokeDash::new(vec![DASH; 2], 0.0)),
        };
        let stroke = Stroke { width, line_cap, dash, line_join: LineJoin::Round, ..Stroke::default() };
        pixmap.stroke_path(&shape.path, &paint, &stroke, transform, None);
    }

    let mut image = RgbImage::new(width, height);
    for (pixel, painted) in image.pixels_mut().zip(pixmap.pixels()) {
        pixel.0 = [painted.red(), painted.green(), painted.blue()];
    }
    Ok(image)
}
