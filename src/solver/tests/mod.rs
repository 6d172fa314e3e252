//! The solver against brute force through the plain checker, and on cases picked by hand.

mod counts;
mod examples;
mod formulas;
mod memory;
mod random;
mod random_formulas;
