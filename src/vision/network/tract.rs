//! Runs the models with tract, but for its convolution. That gathers every window into a matrix, and planning and
//! gathering take three times as long as the arithmetic.

use ndarray::{ArrayViewD, ArrayViewMut3};
use prost::Message;
use prost::bytes::Bytes;
use tract_onnx::pb::{GraphProto, ModelProto, NodeProto};
use tract_onnx::prelude::Framework;
use tract_onnx::tract_core::internal::*;

use super::Fault;
use super::convolution::{Convolution, Kernel};

pub(super) struct Plan {
    model: Arc<TypedRunnableModel>,
    shape: [usize; 3],
}

impl Plan {
    /// The shape of the input is known, so each node is typed as it is met. `into_typed` would first infer every shape
    /// in both directions, which takes longer than a run.
    pub fn load(onnx: &'static [u8], shape @ [channels, height, width]: [usize; 3]) -> Result<Self, Fault> {
        let mut file = ModelProto::decode(Bytes::from_static(onnx))?;
        let mut layers = take_layers(file.graph.as_mut().ok_or("it has no graph")?)?;
        let parser = tract_onnx::onnx().with_ignore_output_shapes(true).with_ignore_value_info(true);
        let parsed = parser.model_for_proto_model(&file)?;
        let (mut model, mut outlets) = (TypedModel::default(), HashMap::new());
        for node in parsed.eval_order()?.into_iter().map(|id| parsed.node(id)) {
            let inputs: TVec<OutletId> = node.inputs.iter().map(|input| outlets[input]).collect();
            let outputs = if parsed.inputs.contains(&node.id.into()) {
                tvec!(model.add_source(&node.name, f32::fact([1, channels, height, width]))?)
            } else if let Some(layer) = layers.remove(&node.name) {
                let input = model.outlet_fact(inputs[0])?.shape.as_concrete().ok_or("a shape is not known")?;
                let convolution = Convolution::new(&layer.kernel, input, layer.weights, layer.biases).into();
                model.wire_node(&node.name, Direct { convolution, has_relu: layer.has_relu }, &inputs)?
            } else {
                node.op.to_typed(&parsed, node, &mut model, &outlets)?
            };
            outlets.extend((0..).map(|slot| OutletId::new(node.id, slot)).zip(outputs));
        }
        model.select_output_outlets(&[outlets[&parsed.outputs[0]]])?;
        // `into_optimized` would first tidy the graph, which takes half as long again and gains these models nothing.
        model.optimize()?;
        Ok(Self { model: model.into_runnable()?, shape })
    }

    pub fn run<T>(
        &self,
        fill: &mut dyn FnMut(ArrayViewMut3<'_, f32>),
        take: impl FnOnce(ArrayViewD<'_, f32>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let [channels, height, width] = self.shape;
        let mut input = Tensor::zero::<f32>(&[1, channels, height, width])?;
        fill(ArrayViewMut3::from_shape(self.shape, input.try_as_plain_ram_mut()?.as_slice_mut()?)?);
        take(self.model.run(tvec!(input.into()))?[0].to_plain_array_view()?)
    }
}

struct Layer {
    kernel: Kernel,
    weights: Vec<f32>,
    biases: Vec<f32>,
    has_relu: bool,
}

/// Takes each convolution's weights out of the graph, with the ReLU that follows it and the sum that adds its own input
/// to it. A bare node of its name stays.
fn take_layers(graph: &mut GraphProto) -> Result<HashMap<String, Layer>, Fault> {
    let mut layers = HashMap::new();
    while let Some(at) = graph.node.iter().position(|node| node.op_type == "Conv") {
        let node = &graph.node[at];
        let stored = |input: usize| {
            let found = graph.initializer.iter().find(|own| Some(&own.name) == node.input.get(input));
            let found = found.ok_or("a convolution lacks its weights")?;
            let values = found.raw_data.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
            Ok::<_, Fault>((found.dims.iter().map(|&size| size as usize).collect(), values))
        };
        let ((shape, weights), (_, biases)) = (stored(1)?, stored(2)?);
        let sizes = |name| node.get_attr_vec(name);
        let kernel = Kernel { shape, strides: sizes("strides")?, dilations: sizes("dilations")?, pads: sizes("pads")? };
        let (name, input) = (node.output[0].clone(), node.input[0].clone());
        let has_relu = absorb(&mut graph.node, at, |next| next.op_type == "Relu");
        let is_residual = absorb(&mut graph.node, at, |next| next.op_type == "Add" && next.input.contains(&input));
        let (input, output) = (vec![input; 1 + usize::from(is_residual)], graph.node[at].output.clone());
        graph.node[at] = NodeProto { name: name.clone(), input, output, ..NodeProto::default() };
        layers.insert(name, Layer { kernel, weights, biases, has_relu });
    }
    graph.initializer.retain(|own| graph.node.iter().any(|node| node.input.contains(&own.name)));
    Ok(layers)
}

/// Removes the only node that uses this one's output if it `suits`, and gives its output to this one.
fn absorb(nodes: &mut Vec<NodeProto>, at: usize, suits: impl Fn(&NodeProto) -> bool) -> bool {
    let mut users = (at..nodes.len()).filter(|&later| nodes[later].input.contains(&nodes[at].output[0]));
    let only = users.next().filter(|&first| users.next().is_none() && suits(&nodes[first]));
    only.map(|only| nodes[at].output = nodes.remove(only).output).is_some()
}

/// Our convolution as an operator. If it is given its input twice, it adds that to the result.
#[derive(Clone, Debug)]
struct Direct {
    convolution: Arc<Convolution>,
    has_relu: bool,
}

impl PartialEq for Direct {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.convolution, &other.convolution)
    }
}

impl Eq for Direct {}

impl Op for Direct {
    fn name(&self) -> StaticName {
        "DirectConvolution".into()
    }

    op_as_typed_op!();
}

impl EvalOp for Direct {
    op_out_of_plan!();

    fn eval(&self, _: &EvalContext, inputs: TVec<TValue>) -> TractResult<TVec<TValue>> {
        let shape = &self.convolution.shape;
        let input = inputs[0].try_as_plain_ram()?.as_slice::<f32>()?;
        let mut result = Tensor::zero::<f32>(shape)?;
        let mut view = result.try_as_plain_ram_mut()?;
        let output = view.as_slice_mut()?;
        self.convolution.apply(input, if self.has_relu { 0.0 } else { f32::MIN }, output);
        if inputs.len() > 1 {
            ensure!(inputs[1].shape() == shape, "a sum's parts differ in shape");
            output.iter_mut().zip(input).for_each(|(output, input)| *output += input);
        }
        Ok(tvec!(result.into()))
    }
}

impl TypedOp for Direct {
    fn output_facts(&self, _: &[&TypedFact]) -> TractResult<TVec<TypedFact>> {
        Ok(tvec!(f32::fact(&self.convolution.shape)))
    }

    as_op!();
}
