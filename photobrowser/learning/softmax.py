"""Softmax regression over lists of candidates, of which one is right."""

from collections.abc import Sequence

import numpy as np

from photobrowser.learning.arrays import Floats

MAX_STEPS = 50  # Newton's method converges in far fewer
TOLERANCE = 1e-4  # it ends when a step promises less gain than about this


def softmax_regression(
    lists: Sequence[Floats],
    targets: Sequence[int],
    offsets: Sequence[Floats] | None = None,
    ridge: float = 0.1,
) -> Floats:
    """The w that minimises Σ -log softmax(X w + offset)[target] + ridge/2 · ‖w · spread‖² (Newton)."""
    penalty = ridge * (np.mean([x.var(axis=0) for x in lists], axis=0) + 1e-9)

    def measure(w: Floats) -> tuple[float, Floats, Floats]:
        loss = penalty @ w**2 / 2
        gradient = penalty * w
        hessian = np.diag(penalty).astype(np.float64)
        for number, (x, target) in enumerate(zip(lists, targets, strict=True)):
            z = x @ w + (0 if offsets is None else offsets[number])
            p = np.exp(z - z.max())
            loss += np.log(p.sum()) + z.max() - z[target]
            p /= p.sum()
            centred = x - p @ x
            gradient -= centred[target]
            hessian += centred.T @ (centred * p[:, np.newaxis])
        return float(loss), gradient, hessian

    w = np.zeros(len(penalty))
    loss, gradient, hessian = measure(w)
    for _ in range(MAX_STEPS):
        step = np.linalg.solve(hessian, gradient)
        if step @ gradient < TOLERANCE:
            break
        while (tried := measure(w - step))[0] > loss:
            step /= 2
        w = w - step
        loss, gradient, hessian = tried
    return w
