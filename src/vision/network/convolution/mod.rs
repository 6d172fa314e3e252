//! The convolution, in which the models spend nearly all their time. It needs no plan and reads its windows in place.

pub(super) mod floats;
pub(super) mod integers;
mod layout;
pub(super) mod multipliers;

use pulp::Arch;

pub(super) use self::layout::Kernel;
use self::layout::Layout;

/// One layer, laid out for its input.
#[derive(Debug)]
pub(super) struct Convolution {
    /// Of its result.
    pub shape: Vec<usize>,
    layout: Layout,
    weights: Weights,
    biases: Vec<f32>,
}

#[derive(Debug)]
enum Weights {
    Floats(Vec<f32>),
    Integers(integers::Convolution<multipliers::Own>),
}

impl Convolution {
    pub fn new(kernel: &Kernel, input: &[usize], weights: Vec<f32>, biases: Vec<f32>) -> Self {
        let (layout, shape) = kernel.over(input);
        let integers = multipliers::own().and_then(|own| integers::Convolution::new(own, &layout, &weights));
        Self { shape, layout, weights: integers.map_or(Weights::Floats(weights), Weights::Integers), biases }
    }

    /// No result is lower than `floor`.
    #[inline(never)]
    pub fn apply(&self, input: &[f32], floor: f32, output: &mut [f32]) {
        let Self { layout, biases, .. } = self;
        match &self.weights {
            Weights::Floats(weights) => {
                Arch::new().dispatch(floats::Work { layout, input, weights, biases, floor, output })
            }
            Weights::Integers(weights) => weights.apply(layout, input, biases, floor, output),
        }
    }
}
