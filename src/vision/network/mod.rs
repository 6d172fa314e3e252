//! An ONNX model that is compiled into the binary and planned on first use.

mod convolution;
#[cfg(any(test, target_arch = "wasm32"))]
mod interpreter;
#[cfg(test)]
mod tests;
#[cfg(not(target_arch = "wasm32"))]
mod tract;

use std::sync::OnceLock;

use ndarray::{Array, ArrayView2, ArrayViewMut3, Axis, Dimension};

#[cfg(target_arch = "wasm32")]
use self::interpreter::Plan;
#[cfg(not(target_arch = "wasm32"))]
use self::tract::Plan;
use crate::Error;

type Fault = Box<dyn std::error::Error + Send + Sync>;

/// A file of `models/`.
#[derive(Clone, Copy)]
pub(crate) struct Model {
    pub name: &'static str,
    pub bytes: &'static [u8],
}

macro_rules! model {
    ($name:literal) => {{
        #[cfg(not(target_arch = "wasm32"))]
        static BYTES: &[u8] = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/models/", $name, ".onnx"));
        #[cfg(target_arch = "wasm32")]
        static BYTES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".onnx"));
        $crate::vision::Model { name: $name, bytes: BYTES }
    }};
}
pub(crate) use model;

pub(crate) struct Network {
    model: Model,
    /// Channels, height and width. tract runs a fixed shape about three times as fast as a symbolic one.
    shape: [usize; 3],
    plan: OnceLock<Result<Plan, Fault>>,
}

impl Network {
    pub const fn new(model: Model, shape: [usize; 3]) -> Self {
        Self { model, shape, plan: OnceLock::new() }
    }

    /// Runs a model of one channel on a picture, by row and column.
    pub fn run<D: Dimension>(&self, grey: ArrayView2<'_, f32>) -> Result<Array<f32, D>, Error> {
        self.run_on(|mut input| input.assign(&grey))
    }

    /// Runs the model on an input of zeros, by channel, row and column, that `fill` draws into.
    pub fn run_on<D: Dimension>(&self, mut fill: impl FnMut(ArrayViewMut3<'_, f32>)) -> Result<Array<f32, D>, Error> {
        let fault = |reason: &Fault| Error::Model(format!("{}: {reason:#}", self.model.name));
        let plan = self.plan.get_or_init(|| self.load()).as_ref().map_err(fault)?;
        plan.run(&mut fill, |output| Ok(output.index_axis_move(Axis(0), 0).into_dimensionality()?.to_owned()))
            .map_err(|reason| fault(&reason))
    }

    /// The input's width and height.
    pub fn size(&self) -> (usize, usize) {
        (self.shape[2], self.shape[1])
    }

    fn load(&self) -> Result<Plan, Fault> {
        #[cfg(target_arch = "wasm32")]
        return Plan::load(&gathered(self.model.bytes), self.shape);
        #[cfg(not(target_arch = "wasm32"))]
        Plan::load(self.model.bytes, self.shape)
    }
}

/// Puts back in order a file that `build.rs` has dealt into four piles.
#[cfg(target_arch = "wasm32")]
fn gathered(piles: &[u8]) -> Vec<u8> {
    let (mut bytes, mut rest) = (vec![0; piles.len()], piles.iter());
    for pile in 0..4 {
        bytes.iter_mut().skip(pile).step_by(4).zip(&mut rest).for_each(|(byte, dealt)| *byte = *dealt);
    }
    bytes
}
