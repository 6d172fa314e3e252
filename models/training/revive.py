"""Turns a shipped ONNX file back into a network that can be trained further."""

from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

# The length at which `Optimiser` leaves a kernel's filters. Its steps are absolute, so other lengths change its pace.
FILTER_LENGTH = 1.3


@torch.no_grad()
def revive(model: nn.Module, file: Path, pictures: Tensor) -> None:
    """The export folded each batch norm into its convolution; `pictures` give the statistics that part them again.

    Classes that were added at the end of the alphabet keep their random weights, as do layers that run after the
    last one in the file.
    """
    graph = onnx.load(file).graph
    stored = {item.name: torch.tensor(numpy_helper.to_array(item)) for item in graph.initializer}
    kernels = iter([stored[name] for name in node.input[1:]] for node in graph.node if node.op_type == "Conv")
    for name, parameter in model.state_dict().items():
        if name in stored and stored[name].shape == parameter.shape:
            parameter.copy_(stored[name])
    folded: list[Tensor] = []

    def load(layer: nn.Conv1d | nn.Conv2d, _: tuple[Tensor]) -> None:
        folded.clear()
        if not (kernel := next(kernels, None)):
            return
        weight, bias = kernel
        if layer.bias is None:
            scale = weight.flatten(1).norm(dim=1).clamp(min=1e-8) / FILTER_LENGTH
            layer.weight.copy_(weight / scale[:, None, None, None])
            folded[:] = scale, bias
        else:
            layer.weight[: len(bias)], layer.bias[: len(bias)] = weight, bias

    def unfold(layer: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
        assert layer.running_mean is not None and layer.running_var is not None
        variance, mean = torch.var_mean(inputs[0], dim=(0, 2, 3))
        layer.running_mean.copy_(mean)
        layer.running_var.copy_(variance)
        if folded:
            scale, bias = folded
            layer.weight.copy_(scale * (variance + layer.eps).sqrt())
            layer.bias.copy_(bias + scale * mean)

    # The file lists the convolutions in the order in which they run.
    hooks = [m.register_forward_pre_hook(load) for m in model.modules() if isinstance(m, nn.Conv1d | nn.Conv2d)]
    hooks += [m.register_forward_pre_hook(unfold) for m in model.modules() if isinstance(m, nn.BatchNorm2d)]
    model.eval()(pictures)
    for hook in hooks:
        hook.remove()
