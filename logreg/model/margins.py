"""By how much each point's true class outscores each rival, as linear functions of the coefficients."""

import numpy as np

from logreg.model.softmax import rivals_of
from logreg.numerics.checks import Array


class Margins:
    """Each pair of a point x and a rival class has the margin a·β, where a = (true − rival) ⊗ x.

    For two classes, a = ±x. The matrix of all a would be K² times the size of the data, so it is never
    formed. Arrays over the pairs are (K − 1, n), with the rivals in the order of `rivals_of` and the points
    sorted by class.
    """

    def __init__(self, points: Array, codes: Array, classes: int) -> None:
        self.order = np.argsort(codes, kind="stable")
        self.points, self.codes, self.classes = points[:, self.order], codes[self.order], classes
        self.size = (classes - 1) * len(points)
        ends = np.searchsorted(self.codes, np.arange(classes + 1))
        self._members = [slice(ends[code], ends[code + 1]) for code in range(classes)]
        self._rivals = rivals_of(np.arange(classes), classes).T
        indicators = np.eye(classes)[:, 1:]
        self._contrasts = indicators[:, None] - indicators[self._rivals]  # (K, K − 1 rivals, K − 1)

    def at(self, beta: Array) -> Array:
        """a·β for every pair."""
        differences = self._contrasts @ beta.reshape(self.classes - 1, -1)
        return np.hstack([d @ self.points[:, m] for d, m in zip(differences, self._members, strict=True)])

    def vector(self, pair: int) -> Array:
        """The a at this flat index."""
        rival, point = divmod(pair, len(self.codes))
        return np.outer(self._contrasts[self.codes[point], rival], self.points[:, point]).ravel()

    def total(self, weights: Array) -> Array:
        """Σ w·a."""
        sums = np.array([weights[:, members] @ self.points[:, members].T for members in self._members])
        return np.einsum("crd,crk->dk", self._contrasts, sums).ravel()

    def gram(self, weights: Array) -> Array:
        """Σ w·aa′."""
        classes, width = self.classes, len(self.points)
        between = np.zeros((classes, classes, width, width))
        for code, members in enumerate(self._members):
            points = self.points[:, members]
            for rival, weight in zip(self._rivals[code], weights[:, members], strict=True):
                between[code, rival] = points * weight @ points.T
        blocks = -(between + between.swapaxes(0, 1))
        blocks[range(classes), range(classes)] = -blocks.sum(axis=1)
        return blocks[1:, 1:].swapaxes(1, 2).reshape(self.size, self.size)

    def unsorted(self, pairs: Array) -> Array:
        """An array over the pairs, with the points in the order in which they were given."""
        restored = np.empty_like(pairs)
        restored[:, self.order] = pairs
        return restored
