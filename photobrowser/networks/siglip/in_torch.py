"""SigLIP 2's picture tower in torch, for GPUs."""

from collections.abc import Callable

from safetensors import safe_open
from torch import Tensor
from torch.nn import functional

from photobrowser.networks import siglip
from photobrowser.networks.siglip.graph import HEADS, LAYERS, PATCH, WIDTH

PREFIX = "vision_model."


def load(device: str) -> Callable[[Tensor], Tensor]:
    """From a batch of RGB bytes to unit vectors."""
    with safe_open(siglip.WEIGHTS.path, "pt") as file:
        names = [name for name in list(file.keys()) if name.startswith(PREFIX)]
        return _Tower({name.removeprefix(PREFIX): file.get_tensor(name).to(device) for name in names})


class _Tower:
    def __init__(self, weights: dict[str, Tensor]) -> None:
        self._weights = weights

    def __call__(self, pixels: Tensor) -> Tensor:
        x = (pixels / 127.5 - 1).permute(0, 3, 1, 2)
        x = functional.conv2d(x, *self._pair("embeddings.patch_embedding"), stride=PATCH)
        x = x.flatten(2).transpose(1, 2) + self._weights["embeddings.position_embedding.weight"]
        for layer in (f"encoder.layers.{number}" for number in range(LAYERS)):
            normed = self._norm(x, f"{layer}.layer_norm1")
            mixed = _attend(*(self._linear(normed, f"{layer}.self_attn.{part}_proj") for part in "qkv"))
            x = x + self._linear(mixed, f"{layer}.self_attn.out_proj")
            x = self._feed_forward(x, f"{layer}.layer_norm2", f"{layer}.mlp")
        x = self._norm(x, "post_layernorm")
        inputs = self._weights["head.probe"].expand(len(x), 1, WIDTH), x, x
        matrices, biases = (self._weights[f"head.attention.in_proj_{n}"].chunk(3) for n in ("weight", "bias"))
        pooled = _attend(*map(functional.linear, inputs, matrices, biases))
        pooled = self._linear(pooled, "head.attention.out_proj")
        return functional.normalize(self._feed_forward(pooled, "head.layernorm", "head.mlp")[:, 0])

    def _pair(self, name: str) -> tuple[Tensor, Tensor]:
        return self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]

    def _linear(self, x: Tensor, name: str) -> Tensor:
        return functional.linear(x, *self._pair(name))

    def _norm(self, x: Tensor, name: str) -> Tensor:
        return functional.layer_norm(x, [WIDTH], *self._pair(name), eps=1e-6)

    def _feed_forward(self, x: Tensor, norm: str, name: str) -> Tensor:
        hidden = functional.gelu(self._linear(self._norm(x, norm), f"{name}.fc1"), approximate="tanh")
        return x + self._linear(hidden, f"{name}.fc2")


def _attend(*parts: Tensor) -> Tensor:
    queries, keys, values = (each.unflatten(2, (HEADS, -1)).transpose(1, 2) for each in parts)
    return functional.scaled_dot_product_attention(queries, keys, values).transpose(1, 2).flatten(2)
