//! An ONNX model that is compiled into the binary and planned on first use.

use std::sync::{Arc, OnceLock};

use ndarray::{Array, ArrayView2, ArrayViewMut3, Axis, Dimension};
use tract_onnx::prelude::*;

use crate::Error;

pub(crate) struct Network {
    name: &'static str,
    onnx: &'static [u8],
    /// Channels, height and width. tract runs a fixed shape about three times as fast as a symbolic one.
    shape: [usize; 3],
    plan: OnceLock<Result<Arc<TypedRunnableModel>, String>>,
}

impl Network {
    pub const fn new(name: &'static str, onnx: &'static [u8], shape: [usize; 3]) -> Self {
        Self { name, onnx, shape, plan: OnceLock::new() }
    }

    /// Runs a model of one channel on a picture, by row and column.
    pub fn run<D: Dimension>(&self, grey: ArrayView2<'_, f32>) -> Result<Array<f32, D>, Error> {
        self.run_on(|mut input| input.assign(&grey))
    }

    /// Runs the model on an input of zeros, by channel, row and column, that `fill` draws into.
    pub fn run_on<D: Dimension>(&self, fill: impl FnOnce(ArrayViewMut3<'_, f32>)) -> Result<Array<f32, D>, Error> {
        let fault = |reason: String| Error::Model(format!("{}: {reason}", self.name));
        let plan = self.plan.get_or_init(|| self.load().map_err(|error| format!("{error:#}")));
        let plan = plan.as_ref().map_err(|reason| fault(reason.clone()))?;
        let run = || -> TractResult<Array<f32, D>> {
            let mut input = Tensor::zero::<f32>(&self.batch_shape())?;
            fill(ArrayViewMut3::from_shape(self.shape, input.try_as_plain_ram_mut()?.as_slice_mut()?)?);
            let outputs = plan.run(tvec!(input.into()))?;
            let output = outputs[0].to_plain_array_view::<f32>()?;
            Ok(output.index_axis_move(Axis(0), 0).into_dimensionality()?.to_owned())
        };
        run().map_err(|error| fault(format!("{error:#}")))
    }

    /// The input's width and height.
    pub fn size(&self) -> (usize, usize) {
        (self.shape[2], self.shape[1])
    }

    fn batch_shape(&self) -> [usize; 4] {
        [1, self.shape[0], self.shape[1], self.shape[2]]
    }

    fn load(&self) -> TractResult<Arc<TypedRunnableModel>> {
        let mut model = onnx()
            .with_ignore_output_shapes(true)
            .with_ignore_value_info(true)
            .model_for_read(&mut &self.onnx[..])?
            .with_input_fact(0, f32::fact(self.batch_shape()).into())?
            .into_typed()?;
        super::convolution::substitute(&mut model)?;
        // `into_optimized` would first tidy the graph, which takes half as long again and gains these models nothing.
        model.optimize()?;
        model.into_runnable()
    }
}
