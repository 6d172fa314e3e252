//! Determinants and equations, as sums of terms.

use crate::puzzle::pattern::Token;
use crate::puzzle::{Cell, Operator, pattern};
use crate::solver::model::Model;
use crate::solver::primitives::{Equation, Factor, Place, Term};

pub(super) fn determinant(model: &mut Model, at: Cell, value: i32) {
    let product = |places: &[Place], negative| Term {
        factors: places.iter().map(|&place| Factor { places: vec![place], divides: false }).collect(),
        negative,
    };
    let corners: Vec<usize> = at.block(2).map(|cell| model.number(cell)).collect();
    model.equation(Equation {
        cells: [0, 3, 1, 2].map(|corner| corners[corner]).to_vec(),
        terms: vec![
            product(&[Place::Cell; 2], false),
            product(&[Place::Cell; 2], true),
            product(&[Place::Constant(value.unsigned_abs())], value > 0),
        ],
    });
}

/// One equation for each `=`, between the sides next to it.
pub(super) fn equation(model: &mut Model, cells: &[Cell], pattern: &str) {
    let tokens = pattern::parse(pattern).unwrap_or_default();
    let sides: Vec<Vec<Term>> = tokens.split(|&token| token == Token::Equals).map(terms).collect();
    let cell_count = |terms: &[Term]| terms.iter().map(Term::cell_count).sum::<usize>();
    let mut start = 0;
    for pair in sides.windows(2) {
        let moved_left = pair[1].iter().map(|term| Term { negative: !term.negative, ..term.clone() });
        let terms: Vec<Term> = pair[0].iter().cloned().chain(moved_left).collect();
        model.equation(Equation { cells: model.numbers(&cells[start..start + cell_count(&terms)]), terms });
        start += cell_count(&pair[0]);
    }
}

fn terms(side: &[Token]) -> Vec<Term> {
    let (mut terms, mut factors, mut places) = (Vec::new(), Vec::new(), Vec::new());
    let (mut negative, mut divides) = (false, false);
    for &token in side.iter().chain(&[Token::Equals]) {
        match token {
            Token::Blank => places.push(Place::Cell),
            Token::Digit(digit) => places.push(Place::Constant(digit.into())),
            Token::Operator(_) | Token::Equals => {
                factors.push(Factor { places: std::mem::take(&mut places), divides });
                divides = token == Token::Operator(Operator::Divide);
                if !divides && token != Token::Operator(Operator::Multiply) {
                    terms.push(Term { factors: std::mem::take(&mut factors), negative });
                    negative = token == Token::Operator(Operator::Subtract);
                }
            }
        }
    }
    terms
}
