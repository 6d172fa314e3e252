//! One page's overlay in PDF's drawing language.

use hayro::kurbo::Affine;
use lopdf::{Dictionary, Object, Stream, dictionary};
use tiny_skia::{Path, PathSegment, Point};

use crate::draw::overlay::paint::Shape;

/// Coordinates are whole numbers, in this fraction of a pixel.
const STEPS_PER_PIXEL: f32 = 10.0;

pub(super) struct Stamp {
    /// Counted from 1.
    pub page: usize,
    /// The page's width and height in steps.
    size: [f32; 2],
    form: Stream,
}

impl Stamp {
    /// `shapes` lie in a picture of the page that has this `width` and `height`.
    pub fn new(page: usize, (width, height): (u32, u32), shapes: impl IntoIterator<Item = Shape>) -> Self {
        let size = [width, height].map(|pixels| pixels as f32 * STEPS_PER_PIXEL);
        let (mut content, mut states) = (String::new(), Dictionary::new());
        for Shape { path, colour, opacity } in shapes {
            let state = format!("Opacity{:.0}", opacity * 100.0);
            let [red, green, blue] = colour.map(|channel| f32::from(channel) / 255.0);
            content += &format!("/{state} gs {red:.3} {green:.3} {blue:.3} rg\n{}f\n", operators(&path));
            states.set(state, dictionary! { "ca" => opacity });
        }
        let form = dictionary! {
            "Type" => "XObject",
            "Subtype" => "Form",
            "BBox" => numbers([0.0, 0.0, size[0], size[1]]),
            "Resources" => dictionary! { "ExtGState" => states },
        };
        let mut form = Stream::new(form, content.into_bytes());
        // A stream that fails to compress stays as it is, and is as good.
        let _ = form.compress();
        Self { page, size, form }
    }

    /// The form to draw on a page. `to_page` takes the unit square of the upright page, y down, to its own space.
    pub fn form(&self, to_page: Affine) -> Stream {
        let [across, down] = self.size.map(|steps| f64::from(steps).recip());
        let matrix = to_page * Affine::scale_non_uniform(across, down);
        let mut form = self.form.clone();
        form.dict.set("Matrix", numbers(matrix.as_coeffs().map(|number| number as f32)));
        form
    }
}

pub(super) fn numbers(numbers: impl IntoIterator<Item = f32>) -> Vec<Object> {
    numbers.into_iter().map(Object::from).collect()
}

fn operators(path: &Path) -> String {
    let mut text = String::new();
    let mut pen = Point::zero();
    for segment in path.segments() {
        let (points, operator) = match segment {
            PathSegment::MoveTo(to) => (vec![to], "m\n"),
            PathSegment::LineTo(to) => (vec![to], "l\n"),
            // PDF has cubic curves only.
            PathSegment::QuadTo(control, to) => {
                let pulled =
                    |end: Point| Point::from_xy((end.x + 2.0 * control.x) / 3.0, (end.y + 2.0 * control.y) / 3.0);
                (vec![pulled(pen), pulled(to), to], "c\n")
            }
            PathSegment::CubicTo(first, second, to) => (vec![first, second, to], "c\n"),
            PathSegment::Close => (Vec::new(), "h\n"),
        };
        for point in points {
            let [x, y] = [point.x, point.y].map(|pixels| (pixels * STEPS_PER_PIXEL).round() as i32);
            text += &format!("{x} {y} ");
            pen = point;
        }
        text += operator;
    }
    text
}
