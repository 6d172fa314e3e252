//! Runs the models in WebAssembly, where tract would be a third of the download. It knows only what they use, and a
//! test holds it to tract's results on each of them.

mod onnx;
mod operators;

use std::borrow::Cow;
use std::sync::OnceLock;

use foldhash::HashMap;
use ndarray::{ArrayD, ArrayViewD, ArrayViewMut3};
use prost::Message;
use pulp::Arch;

use self::onnx::{Graph, Model, Node};
use super::Fault;
use super::convolution::floats::Work;
use super::convolution::{Axis, Layout, integers};

pub(super) struct Plan {
    graph: Graph,
    shape: [usize; 3],
    weights: HashMap<String, ArrayD<f32>>,
    /// By node. Each is made when the shape of its input is first seen.
    convolutions: Vec<OnceLock<Convolution>>,
}

struct Convolution {
    layout: Layout,
    in_integers: Option<integers::Convolution>,
}

impl Convolution {
    fn new(layout: Layout, weights: &[f32]) -> Self {
        Self { in_integers: integers::Convolution::new(layout.clone(), weights), layout }
    }

    #[inline(never)]
    fn apply(&self, input: &[f32], weights: &[f32], biases: &[f32]) -> Vec<f32> {
        if let Some(in_integers) = &self.in_integers {
            return in_integers.apply(input, biases);
        }
        let (layout, mut output) = (&self.layout, vec![0.0; self.layout.shape().iter().product()]);
        Arch::new().dispatch(Work { layout, input, weights, biases, floor: f32::MIN, output: &mut output });
        output
    }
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
        fill: impl FnOnce(ArrayViewMut3<'_, f32>),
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

/// Over one picture, or over a line, which is taken for a picture of one row.
fn convolve(
    node: &Node,
    convolution: &OnceLock<Convolution>,
    input: &ArrayD<f32>,
    weights: &ArrayD<f32>,
    biases: &ArrayD<f32>,
) -> Result<ArrayD<f32>, Fault> {
    let (strides, dilations, pads) = (node.sizes("strides")?, node.sizes("dilations")?, node.sizes("pads")?);
    let axis = |i: usize| {
        let (input, taps, stride, dilation) = (input.shape()[2 + i], weights.shape()[2 + i], strides[i], dilations[i]);
        let output = (input + pads[i] + pads[strides.len() + i] - (taps - 1) * dilation - 1) / stride + 1;
        Axis { input, output, taps, stride, dilation, padding: pads[i] }
    };
    let axes: Vec<_> = (0..strides.len()).map(axis).collect();
    let one_row = Axis { input: 1, output: 1, taps: 1, stride: 1, dilation: 1, padding: 0 };
    let (down, across) = if let [across] = axes[..] { (one_row, across) } else { (axes[0], axes[1]) };
    let input = input.as_standard_layout();
    let (Some(values), Some(flat_weights), Some(biases)) = (input.as_slice(), weights.as_slice(), biases.as_slice())
    else {
        return Err("its weights are not in order".into());
    };
    let convolution = convolution
        .get_or_init(|| Convolution::new(Layout::new(down, across, input.shape()[1], biases.len()), flat_weights));
    let shape: Vec<_> = [1, biases.len()].into_iter().chain(axes.iter().map(|axis| axis.output)).collect();
    Ok(ArrayD::from_shape_vec(shape, convolution.apply(values, flat_weights, biases))?)
}
