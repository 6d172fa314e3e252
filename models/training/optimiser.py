"""Muon for convolution kernels: on a small CPU budget it needs about half the steps of Adam."""

import torch
from torch import Tensor, nn

MOMENTUM = 0.93
KERNEL_RATE = 0.012
OTHER_RATE = 0.004
WEIGHT_DECAY = 0.03
# Where the processor has no instructions for it, bfloat16 is slower than float32.
HAS_BFLOAT16: bool = torch.cpu.get_capabilities().get("avx512_bf16", False)


def orthogonalise(matrix: Tensor) -> Tensor:
    """Newton-Schulz steps towards the nearest orthogonal matrix."""
    tall = matrix.shape[0] > matrix.shape[1]
    x = matrix.T if tall else matrix
    x = (x / (x.norm() + 1e-7)).to(torch.bfloat16 if HAS_BFLOAT16 else torch.float32).contiguous()
    for _ in range(4):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return (x.T if tall else x).float().contiguous()


class Optimiser:
    def __init__(self, model: nn.Module, top_pace: float) -> None:
        self.top_pace = top_pace
        # Convolutions without a bias are the hidden ones, which a batch norm follows.
        self.kernels = [m.weight for m in model.modules() if isinstance(m, nn.Conv2d) and m.bias is None]
        self.kernels = [kernel for kernel in self.kernels if kernel.requires_grad]
        self.velocities = [torch.zeros_like(kernel) for kernel in self.kernels]
        others = [p for p in model.parameters() if all(p is not kernel for kernel in self.kernels)]
        self.adam = torch.optim.AdamW(others, OTHER_RATE, betas=(0.9, 0.98), weight_decay=0.0, fused=True)

    @torch.no_grad()
    def step(self, pace: float) -> None:
        """`pace` scales the learning rates."""
        pace *= self.top_pace
        for kernel, velocity in zip(self.kernels, self.velocities, strict=True):
            assert kernel.grad is not None
            velocity.mul_(MOMENTUM).add_(kernel.grad)
            update = orthogonalise((kernel.grad + MOMENTUM * velocity).flatten(1)).view(kernel.shape)
            kernel.mul_(1 - pace * KERNEL_RATE * WEIGHT_DECAY).sub_(update, alpha=pace * KERNEL_RATE)
        self.adam.param_groups[0]["lr"] = pace * OTHER_RATE
        self.adam.step()
