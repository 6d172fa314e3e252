//! Runs the models with tract, but for its convolution. That gathers every window into a matrix, and planning and
//! gathering take three times as long as the arithmetic.

use ndarray::{ArrayViewD, ArrayViewMut3};
use pulp::Arch;
use tract_onnx::prelude::{Framework, InferenceModelExt};
use tract_onnx::tract_core::internal::*;
use tract_onnx::tract_core::ops::binary::TypedBinOp;
use tract_onnx::tract_core::ops::cnn::{Conv, KernelFormat};
use tract_onnx::tract_core::ops::math::Max;
use tract_onnx::tract_core::ops::nn::DataFormat;

use super::Fault;
use super::convolution::floats::Work;
use super::convolution::{Axis, Layout};

pub(super) struct Plan {
    model: Arc<TypedRunnableModel>,
    shape: [usize; 3],
}

impl Plan {
    pub fn load(mut onnx: &[u8], shape @ [channels, height, width]: [usize; 3]) -> Result<Self, Fault> {
        let mut model = tract_onnx::onnx()
            .with_ignore_output_shapes(true)
            .with_ignore_value_info(true)
            .model_for_read(&mut onnx)?
            .with_input_fact(0, f32::fact([1, channels, height, width]).into())?
            .into_typed()?;
        substitute(&mut model)?;
        // `into_optimized` would first tidy the graph, which takes half as long again and gains these models nothing.
        model.optimize()?;
        Ok(Self { model: model.into_runnable()?, shape })
    }

    pub fn run<T>(
        &self,
        fill: impl FnOnce(ArrayViewMut3<'_, f32>),
        take: impl FnOnce(ArrayViewD<'_, f32>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let [channels, height, width] = self.shape;
        let mut input = Tensor::zero::<f32>(&[1, channels, height, width])?;
        fill(ArrayViewMut3::from_shape(self.shape, input.try_as_plain_ram_mut()?.as_slice_mut()?)?);
        take(self.model.run(tvec!(input.into()))?[0].to_plain_array_view()?)
    }
}

/// Replaces each plain convolution over one picture, together with the ReLU that follows it.
fn substitute(model: &mut TypedModel) -> TractResult<()> {
    for id in 0..model.nodes().len() {
        let node = model.node(id);
        let facts = model.node_input_facts(id)?;
        if let Some(layout) = node.op_as::<Conv>().and_then(|conv| layout_of(conv, &facts)) {
            let relu = model.single_succ(id)?.filter(|next| is_relu(model, next));
            let direct = Convolution { layout, has_relu: relu.is_some() };
            drop(facts);
            TypedModelPatch::replace_single_op(model, relu.unwrap_or(node), &node.inputs, direct)?.apply(model)?;
        }
    }
    model.compact()
}

fn layout_of(conv: &Conv, facts: &[&TypedFact]) -> Option<Layout> {
    let (spec, [picture, _, biases]) = (&conv.pool_spec, facts) else { return None };
    let &[1, channels, height, width] = picture.shape.as_concrete()? else { return None };
    let is_plain = (spec.data_format, conv.kernel_fmt, conv.group) == (DataFormat::NCHW, KernelFormat::OIHW, 1)
        && picture.datum_type == DatumType::F32
        && biases.shape.as_concrete()? == [spec.output_channels];
    let padded = spec.computed_padding(&[height, width]);
    let [down, across] = [0, 1].map(|i| Axis {
        input: padded[i].deconvoluted,
        output: padded[i].convoluted,
        taps: spec.kernel_shape[i],
        stride: spec.stride(i),
        dilation: spec.dilation(i),
        padding: padded[i].pad_before,
    });
    is_plain.then(|| Layout::new(down, across, channels, spec.output_channels))
}

fn is_relu(model: &TypedModel, node: &TypedNode) -> bool {
    let is_zero = |fact: &TypedFact| fact.konst.as_ref().is_some_and(|value| value.is_all_zero().unwrap_or(false));
    node.op_as::<TypedBinOp>().is_some_and(|op| op.0.is::<Max>())
        && model.outlet_fact(node.inputs[1]).is_ok_and(is_zero)
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Convolution {
    layout: Layout,
    has_relu: bool,
}

impl Op for Convolution {
    fn name(&self) -> StaticName {
        "DirectConvolution".into()
    }

    op_as_typed_op!();
}

impl EvalOp for Convolution {
    op_out_of_plan!();

    fn eval(&self, _: &EvalContext, inputs: TVec<TValue>) -> TractResult<TVec<TValue>> {
        let values = |index: usize| inputs[index].try_as_plain_ram()?.as_slice::<f32>();
        let mut result = Tensor::zero::<f32>(&self.layout.shape())?;
        let mut view = result.try_as_plain_ram_mut()?;
        let (input, weights, biases) = (values(0)?, values(1)?, values(2)?);
        let floor = if self.has_relu { 0.0 } else { f32::MIN };
        let output = view.as_slice_mut()?;
        Arch::new().dispatch(Work { layout: &self.layout, input, weights, biases, floor, output });
        Ok(tvec!(result.into()))
    }
}

impl TypedOp for Convolution {
    fn output_facts(&self, _: &[&TypedFact]) -> TractResult<TVec<TypedFact>> {
        Ok(tvec!(f32::fact(self.layout.shape())))
    }

    as_op!();
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use tract_onnx::tract_core::ops::cnn::{PaddingSpec, PoolSpec};
    use tract_onnx::tract_core::ops::math;

    use super::super::convolution::integers;
    use super::*;

    fn flat(tensor: &Tensor) -> &[f32] {
        tensor.try_as_plain_ram().unwrap().as_slice().unwrap()
    }

    #[test]
    fn agrees_with_tract_on_random_shapes() -> TractResult<()> {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let mut pair = |low, high| tvec!(random.usize(low..=high), random.usize(low..=high));
            let (taps, strides, dilations, padding) = (pair(1, 4), pair(1, 3), pair(1, 2), pair(0, 2));
            let (size, depths) = (pair(7, 30), pair(2, 11));
            let mut tensor = |shape: &[usize]| {
                let values: Vec<f32> = (0..shape.iter().product()).map(|_| f32::from(random.i8(-9..9))).collect();
                Tensor::from_shape(shape, &values)
            };
            let picture = tensor(&[1, depths[0], size[0], size[1]])?;
            let (weights, biases) = (tensor(&[depths[1], depths[0], taps[0], taps[1]])?, tensor(&[depths[1]])?);
            let mut model = TypedModel::default();
            let inputs = [
                model.add_source("picture", f32::fact(picture.shape()))?,
                model.add_const("weights", weights.clone())?,
                model.add_const("biases", biases.clone())?,
            ];
            let padding = PaddingSpec::Explicit(padding.clone(), padding);
            let spec =
                PoolSpec::new(DataFormat::NCHW, taps, padding, Some(dilations), Some(strides), depths[0], depths[1]);
            let mut outputs = model.wire_node("conv", Conv::new(spec.clone(), KernelFormat::OIHW, 1, None), &inputs)?;
            if size[0] % 2 == 0 {
                let zero = model.add_const("zero", Tensor::zero::<f32>(&[1; 4])?)?;
                outputs = model.wire_node("relu", math::max(), &[outputs[0], zero])?;
            }
            model.select_output_outlets(&outputs)?;
            let run = |model: TypedModel| model.into_runnable()?.run(tvec!(picture.clone().into()));
            let expected = run(model.clone())?;
            substitute(&mut model)?;
            let layout = model.node(model.outputs[0].node).op_as::<Convolution>().unwrap().layout.clone();
            assert!(run(model)? == expected, "{spec:?} on {size:?}");

            let floor = if size[0] % 2 == 0 { 0.0 } else { f32::MIN };
            let in_integers =
                integers::Convolution::new(layout, flat(&weights)).unwrap().apply(flat(&picture), flat(&biases));
            // One product that is lost or misplaced is off by 1 or more.
            let is_near = |(found, expected): (&f32, &f32)| (found.max(floor) - expected).abs() < 0.5;
            assert!(in_integers.iter().zip_eq(flat(&expected[0])).all(is_near), "{spec:?} on {size:?}");
        }
        Ok(())
    }
}
