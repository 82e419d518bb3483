"""Data and independent answers that several test files use."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings
from scipy.optimize import linprog
from scipy.special import softmax

ROOT = Path(__file__).parents[1]
REFERENCE = Path(__file__).parent / "reference"
PUBLISHED = ROOT.parent / "shared" / "reference" / "published"

needs_published = pytest.mark.skipif(
    not PUBLISHED.is_dir(), reason="the published data sets are not in ../shared/reference/published"
)
quick = settings(derandomize=True, max_examples=40, deadline=None, database=None)


def read_json(path):
    return json.loads(path.read_text("utf-8")) if path.exists() else []


def two_basins():
    table = np.loadtxt(REFERENCE / "two_basins.csv", delimiter=",", skiprows=1)
    return table[:, :2], table[:, 2]


def random_problem(seed, rows=120, columns=2, classes=2):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, columns))
    scores = X @ rng.normal(scale=0.6, size=(columns, classes)) + rng.normal(scale=0.3, size=classes)
    return X, (rng.random((rows, 1)) > softmax(scores, axis=1).cumsum(axis=1)).sum(axis=1)


def finite_difference(function, beta, step=1e-5):
    return np.array(
        [(function(beta + h) - function(beta - h)) / (2 * step) for h in step * np.eye(len(beta))]
    )


def status_by_linear_program(X, y):
    """Maximise the number of margins that reach 1 while none is negative."""
    design, classes = np.column_stack([np.ones(len(X)), X]), np.unique(y)
    if np.linalg.matrix_rank(design) < design.shape[1]:
        return "rank-deficient"
    rows = np.array(
        [
            np.kron(1.0 * (classes == label) - (classes == rival), x)[len(x) :]
            for x, label in zip(design, y, strict=True)
            for rival in classes
            if rival != label
        ]
    )
    count, size = rows.shape
    best = linprog(
        np.r_[np.zeros(size), -np.ones(count)],
        A_ub=np.hstack([-rows, np.eye(count)]),
        b_ub=np.zeros(count),
        bounds=[(None, None)] * size + [(0, 1)] * count,
    )
    return {0: "converged", count: "separated"}.get(round(-best.fun), "quasi-separated")
