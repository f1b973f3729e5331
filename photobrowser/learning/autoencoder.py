"""The shallow autoencoder that shrinks CNN features (Boon et al., sections 4.2 and 5.1). Needs torch."""

from typing import Self

import numpy as np
import torch

from photobrowser.learning.arrays import Floats, sigmoid

BATCH = 50
RATE = 0.001  # Adam's usual one
MIN_GAIN = 0.005  # the share by which an epoch must lower the error, or it has stalled
STALLED_EPOCHS = 2  # after so many, the rate falls tenfold
DROPS = 3  # after so many falls, training ends


class Autoencoder:
    """s = sigmoid(x), code = s · W + b, and sigmoid(code · W' + b') is trained towards s by its L2 error.

    x is standardised first: ResNet's pooled features are small and positive, where a sigmoid is nearly flat.
    """

    def __init__(self, size: int = 200, max_epochs: int = 40) -> None:
        self.size = size
        self.max_epochs = max_epochs

    def fit(self, x: Floats, validation: Floats) -> Self:
        """Stops when the error on `validation`, kept for each epoch in `errors_`, no longer falls."""
        self.mean_, self.deviation_ = x.mean(axis=0), float(x.std())
        rows, held_out = (torch.from_numpy(self._squashed(each)).float() for each in (x, validation))
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(0)
            encoder, decoder = torch.nn.Linear(x.shape[1], self.size), torch.nn.Linear(self.size, x.shape[1])
            orders = [torch.randperm(len(rows)) for _ in range(self.max_epochs)]

        def error(batch: torch.Tensor) -> torch.Tensor:
            # Less one half, which the bias could absorb, the input is centred and learning is faster.
            return (torch.sigmoid(decoder(encoder(batch - 0.5))) - batch).square().sum(dim=1).mean()

        optimiser = torch.optim.Adam([*encoder.parameters(), *decoder.parameters()], RATE, fused=True)
        schedule = torch.optim.lr_scheduler.ReduceLROnPlateau(
            optimiser, patience=STALLED_EPOCHS - 1, threshold=MIN_GAIN
        )
        self.errors_: list[float] = []
        for order in orders:
            for batch in order.split(BATCH):
                optimiser.zero_grad()
                error(rows[batch]).backward()
                optimiser.step()
            with torch.no_grad():
                self.errors_.append(error(held_out).item())
            schedule.step(self.errors_[-1])
            if optimiser.param_groups[0]["lr"] < 2 * RATE / 10**DROPS:
                break
        self.weights_: Floats = encoder.weight.detach().numpy().T
        self.bias_: Floats = encoder.bias.detach().numpy()
        return self

    def encode(self, x: Floats) -> Floats:
        return (self._squashed(x) - 0.5) @ self.weights_ + self.bias_

    def _squashed(self, x: Floats) -> Floats:
        return sigmoid((x - self.mean_) / np.float32(self.deviation_))
