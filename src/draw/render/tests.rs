use serde_json::{Value, json};

use super::geometry::place;
use super::*;
use crate::puzzle::Cell;

fn puzzle(mut json: Value) -> Puzzle {
    json["version"] = 1.into();
    if json["givens"].is_null() {
        json["givens"] = json!(vec!["......"; 6]);
    }
    Puzzle::from_value(&json).unwrap()
}

fn svg(json: Value) -> String {
    Rendering::new(&puzzle(json), None).unwrap().to_svg()
}

#[test]
fn every_marked_constraint_shows_on_every_layout() {
    let pair = ["r2c2", "r2c3"];
    let with_cells = ["odd", "even", "extra_region", "renban", "cage", "thermo", "palindrome", "fortress", "greater"];
    let mut constraints = with_cells.map(|name| json!({"type": name, "cells": pair})).to_vec();
    let in_margin = ["skyscraper", "x_sum", "sandwich"];
    constraints.extend(in_margin.map(|name| json!({"type": name, "side": "top", "index": 2, "value": 3})));
    constraints.extend([
        json!({"type": "diagonal", "direction": "up"}),
        json!({"type": "arrow", "circle": pair, "path": ["r3c3"]}),
        json!({"type": "outside", "side": "left", "index": 6, "digits": [1, 2]}),
        json!({"type": "consecutive", "pairs": [pair]}),
        json!({"type": "kropki", "black": [pair]}),
        json!({"type": "xv", "v": [pair]}),
        json!({"type": "determinant", "at": "r1c1", "value": -3}),
        json!({"type": "quadruple", "at": "r1c1", "digits": [1, 2, 3]}),
        json!({"type": "product_digit", "cells": pair, "value": 2}),
        json!({"type": "arithmetic", "cells": ["r1c1", "r2c2"], "op": "/", "value": 2}),
        json!({"type": "equation", "cells": pair, "pattern": "_=_"}),
        json!({"type": "crossnumber", "shaded": pair, "words": ["12"]}),
        json!({"type": "matching_boxes", "left": ["r1c1"], "right": ["r4c4"]}),
        json!({"type": "clone", "groups": [["r1c1"], ["r3c3"]]}),
        json!({"type": "little_killer", "cells": ["r1c1"], "sum": 3}),
        json!({"type": "unknown", "cells": pair}),
    ]);
    for layout in ["square", "hex", "torus"] {
        for constraint in &constraints {
            let drawn = |constraints| {
                Rendering::without_captions(&puzzle(json!({"layout": layout, "constraints": constraints})), None)
                    .unwrap()
                    .to_svg()
            };
            assert_ne!(drawn(vec![constraint]), drawn(Vec::new()), "{constraint}");
        }
    }
}

#[test]
fn a_rule_without_marks_is_spelled_out() {
    assert!(svg(json!({"constraints": [{"type": "anti_knight"}]})).contains("knight"));
}

#[test]
fn a_title_stays_text() {
    let svg = svg(json!({"title": "<b>\"A\" & \u{1}B"}));
    assert!(svg.contains(r#"aria-label="&lt;b&gt;&quot;A&quot; &amp;  B""#));
}

#[test]
fn the_solution_shows_only_when_it_is_passed() {
    let puzzle = puzzle(json!({"givens": ["1...", "..2.", ".3..", "...4"]}));
    let solution = Digits::from_rows(&["1243", "3421", "4312", "2134"]).unwrap();
    let ones = |solution| Rendering::new(&puzzle, solution).unwrap().to_svg().matches("aria-label=\"1\"").count();
    assert_eq!([ones(None), ones(Some(&solution))], [1, 4]);
}

#[test]
fn the_picture_has_the_size_of_the_svg() {
    let rendering = Rendering::new(&puzzle(json!({})), None).unwrap();
    let (width, height) = rendering.to_image().unwrap().dimensions();
    assert!(rendering.to_svg().contains(&format!(r#"width="{width}" height="{height}""#)));
}

#[test]
fn an_outline_goes_round_a_hole_too() {
    let puzzle = puzzle(json!({}));
    let ring: Vec<_> = Cell::default().block(3).filter(|&cell| cell != Cell::new(1, 1)).collect();
    let outline = Geometry::new(&puzzle).outline(ring.into_iter().map(place), 0.25).unwrap();
    assert_eq!(outline.segments().filter(|segment| *segment == tiny_skia::PathSegment::Close).count(), 2);
    assert_eq!(outline.bounds(), tiny_skia::Rect::from_ltrb(0.25, 0.25, 2.75, 2.75).unwrap());
}
