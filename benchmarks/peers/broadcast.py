"""The plain way to compute both maps, for NumPy or JAX."""

import numpy as np
from scipy import special


def plain_maps(design, y, betas, xp=np, expit=special.expit):
    z = betas @ design.T
    p = expit(z)
    w = p * (1 - p)
    products = (design[:, :, None] * design[:, None, :]).reshape(len(design), -1)

    def smallest(curvature):
        return xp.linalg.eigvalsh((curvature @ products).reshape(-1, design.shape[1], design.shape[1]))[:, 0]

    mle, ols = (xp.logaddexp(0, z) - y * z).sum(axis=1), 0.5 * ((y - p) ** 2).sum(axis=1)
    return xp.stack([mle, smallest(w), ols, smallest(-w * (3 * p * p - 2 * (1 + y) * p + y))])
