use serde_json::{Value, json};

use super::*;
use crate::puzzle::Shape;

fn puzzle(fields: Value) -> Puzzle {
    let mut json = json!({"version": 1, "givens": vec!["......"; 6]});
    json.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    Puzzle::from_value(&json).unwrap()
}

fn names(fields: Value) -> Vec<&'static str> {
    Kind::of(&puzzle(fields)).into_iter().map(Kind::name).collect()
}

fn figures(constraints: Value) -> Vec<Figure> {
    draw(&puzzle(json!({"constraints": constraints})))
}

#[test]
fn every_kind_is_found_by_its_own_name() {
    for kind in Kind::all() {
        assert!(std::ptr::eq(Kind::named(&kind.name().to_uppercase().replace('_', "-")).unwrap(), *kind));
    }
    assert!(matches!(Kind::named("killr"), Err(Error::UnknownKind(_))));
}

#[test]
fn a_puzzle_is_classic_only_without_other_kinds() {
    assert_eq!(names(json!({})), ["classic"]);
    let constraints = json!([{"type": "diagonal", "direction": "up"}, {"type": "odd", "cells": ["r1c1"]}]);
    assert_eq!(names(json!({"constraints": constraints})), ["odd", "diagonal"]);
}

#[test]
fn upright_boxes_are_not_irregular() {
    let upright = ["aabbcc", "aabbcc", "aabbcc", "ddeeff", "ddeeff", "ddeeff"];
    assert_eq!(names(json!({"grids": [{"regions": upright}]})), ["classic"]);
    let jigsaw = ["aaabcc", "aabbcc", "abbbcc", "ddeeff", "ddeeff", "ddeeff"];
    assert_eq!(names(json!({"grids": [{"regions": jigsaw}]})), ["irregular"]);
}

#[test]
fn arithmetic_across_a_corner_gets_a_slash() {
    let drawn = figures(json!([{"type": "arithmetic", "cells": ["r1c3", "r2c2"], "op": "*", "value": 12}]));
    assert_eq!(drawn, [Figure::new(Sort::Corner, Cell::new(0, 1).block(2)).labelled("12x").shaped(Shape::Slash)]);
}

#[test]
fn an_equation_puts_its_signs_between_its_cells() {
    let cells = ["r1c1", "r1c2", "r1c3", "r1c4"];
    let sign = |col, text: &str| Figure::new(Sort::Edge, [col, col + 1].map(|col| Cell::new(0, col))).labelled(text);
    assert_eq!(
        figures(json!([{"type": "equation", "cells": cells, "pattern": "__=_*_"}]))[1..],
        [sign(1, "="), sign(2, "x")]
    );
}

#[test]
fn two_kinds_of_shading_differ_in_tone() {
    let drawn = figures(json!([{"type": "renban", "cells": ["r1c1"]}, {"type": "fortress", "cells": ["r2c2"]}]));
    let shaded = |index| Figure::new(Sort::Shading, [Cell::new(index, index)]).coloured(TONES[index]);
    assert_eq!(drawn, [shaded(0), shaded(1)]);
}
