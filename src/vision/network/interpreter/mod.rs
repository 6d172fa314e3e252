//! Runs the models in WebAssembly, where tract would be a third of the download. It knows only what they use, and a
//! test holds it to tract's results on each of them.

mod onnx;
mod operators;

use std::borrow::Cow;
use std::sync::OnceLock;

use foldhash::HashMap;
use ndarray::{ArrayD, ArrayViewD, ArrayViewMut3};
use prost::Message;

use self::onnx::{Graph, Model, Node};
use super::Fault;
use super::convolution::{Convolution, Kernel};

pub(super) struct Plan {
    graph: Graph,
    shape: [usize; 3],
    weights: HashMap<String, ArrayD<f32>>,
    /// By node. Each is made when the shape of its input is first seen.
    convolutions: Vec<OnceLock<Convolution>>,
}

impl Plan {
    pub fn load(onnx: &[u8], shape: [usize; 3]) -> Result<Self, Fault> {
        let Model { mut graph } = Model::decode(onnx)?;
        let weights = graph.weights.drain(..).map(|stored| stored.values().map(|values| (stored.name, values)));
        let weights = weights.collect::<Result<_, _>>()?;
        Ok(Self { convolutions: graph.nodes.iter().map(|_| OnceLock::new()).collect(), graph, shape, weights })
    }

    pub fn run<T>(
        &self,
        fill: &mut dyn FnMut(ArrayViewMut3<'_, f32>),
        take: impl FnOnce(ArrayViewD<'_, f32>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let mut input = ndarray::Array3::zeros(self.shape);
        fill(input.view_mut());
        take(self.output(input.into_dyn().insert_axis(ndarray::Axis(0)))?.view())
    }

    fn output(&self, input: ArrayD<f32>) -> Result<ArrayD<f32>, Fault> {
        let Graph { nodes, .. } = &self.graph;
        let mut values: HashMap<_, _> = self.weights.iter().map(|(name, own)| (name, Cow::Borrowed(own))).collect();
        values.insert(&self.graph.input.name, Cow::Owned(input));
        for (place, (node, convolution)) in nodes.iter().zip(&self.convolutions).enumerate() {
            let inputs: Vec<_> = node.inputs.iter().filter_map(|name| values.get(name).map(Cow::as_ref)).collect();
            let outputs = match (node.operator.as_str(), &inputs[..]) {
                ("Conv", &[input, weights, biases]) => vec![convolve(node, convolution, input, weights, biases)?],
                _ => operators::apply(node, &inputs)?,
            };
            for name in &node.inputs {
                if nodes[place + 1..].iter().all(|later| !later.inputs.contains(name)) {
                    values.remove(name);
                }
            }
            values.extend(node.outputs.iter().zip(outputs.into_iter().map(Cow::Owned)));
        }
        Ok(values.remove(&self.graph.output.name).ok_or("it gives no output")?.into_owned())
    }
}

fn convolve(
    node: &Node,
    convolution: &OnceLock<Convolution>,
    input: &ArrayD<f32>,
    weights: &ArrayD<f32>,
    biases: &ArrayD<f32>,
) -> Result<ArrayD<f32>, Fault> {
    let (strides, dilations, pads) = (node.sizes("strides")?, node.sizes("dilations")?, node.sizes("pads")?);
    let kernel = Kernel { shape: weights.shape().into(), strides, dilations, pads };
    let flat = |values: &ArrayD<f32>| values.iter().copied().collect();
    let convolution = convolution.get_or_init(|| Convolution::new(&kernel, input.shape(), flat(weights), flat(biases)));
    let (input, mut output) = (input.as_standard_layout(), vec![0.0; convolution.shape.iter().product()]);
    convolution.apply(input.as_slice().ok_or("its input is not in order")?, f32::MIN, &mut output);
    Ok(ArrayD::from_shape_vec(&*convolution.shape, output)?)
}
