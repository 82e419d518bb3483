"""`fit`: the estimate, or the reason why there is none."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from logreg.arrays import Array, as_classes, as_features, as_numbers, as_parameters, as_penalty, as_weights
from logreg.basis import Basis, Redundancy, whiten
from logreg.descent import Ends, advance, finish
from logreg.firth import Firth
from logreg.links import link_named
from logreg.losses import shares_of
from logreg.objective import Objective
from logreg.problem import Part, Problem
from logreg.result import Fit
from logreg.sample import Sample, with_ones
from logreg.separation import Separation, find_separation
from logreg.softmax import Softmax, probabilities
from logreg.status import Status

_MAX_ROUNDS = 20
_WARM_START_ROWS = 1500


@dataclass(frozen=True, eq=False)
class _Task:
    """Checked input."""

    features: Array  # (p, n)
    codes: Array
    weights: Array | None
    classes: Array
    names: tuple[str, ...]
    loss: str | float
    link: str
    l2: float
    firth: bool
    start: Array | None  # (K − 1, k)

    @property
    def convex(self) -> bool:
        return shares_of(self.loss).keys() == {"mle"}

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.classes) - 1, len(self.names)

    def problem(self, basis: Basis) -> Problem:
        if len(self.classes) > 2:
            return Softmax.in_basis(basis, self.codes, self.weights, self.loss, len(self.classes), self.l2)
        model = Firth if self.firth else Objective
        return model.in_basis(basis, self.codes, self.weights, self.loss, self.link, self.l2)

    def rows(self, kept: Array) -> "_Task":
        weights = None if self.weights is None else self.weights[kept]
        return replace(self, features=self.features[:, kept], codes=self.codes[kept], weights=weights)


def fit(
    X: ArrayLike,
    y: ArrayLike,
    loss: str | float = "mle",
    link: str = "logit",
    l2: float = 0.0,
    firth: bool = False,
    weights: ArrayLike | None = None,
    start: ArrayLike | None = None,
) -> Fit:
    """Fit a binary model, or softmax for more than two classes. Read `status` before the numbers.

    Least squares can have several minima. It gives the one below `start`, which is the MLE by default.
    """
    features = as_features(X)
    classes, codes = as_classes(y, features.shape[1])
    columns = getattr(X, "columns", [f"x{column + 1}" for column in range(len(features))])
    names = ("intercept", *map(str, columns))
    counts = as_weights(weights, len(codes))
    task = _Task(features, codes, counts, classes, names, loss, link, as_penalty(l2), firth, None)
    if counts is not None and not counts.all():
        task = task.rows(counts > 0)
        present, codes = np.unique(task.codes, return_inverse=True)
        task = replace(task, classes=classes[present], codes=codes)
    _check(task)
    if start is not None:
        first = as_parameters(as_numbers(start, "start").ravel(), task.shape[0] * task.shape[1], "start")
        task = replace(task, start=first.reshape(task.shape))
    with np.errstate(all="ignore"):
        return _solve(task)


def _check(task: _Task) -> None:
    link_named(task.link)
    if len(task.classes) < 2:
        raise ValueError(f"y has only one class, {str(task.classes[0])!r}; a model needs two.")
    if len(task.classes) > 2 and task.link != "logit":
        raise ValueError(f"y has {len(task.classes)} classes, but the {task.link} link takes two.")
    if task.firth and not (task.convex and task.link == "logit" and len(task.classes) == 2):
        raise ValueError('firth needs loss="mle", link="logit" and two classes.')


def _solve(task: _Task) -> Fit:
    basis = whiten(task.features, task.weights, task.l2)
    if isinstance(basis, Redundancy):
        return _rank_deficient(task, basis)
    likelihood = task if task.convex else replace(task, loss="mle", start=None)
    problem = likelihood.problem(basis)
    ends = newton(problem, _start(likelihood, basis, problem)[None])
    beta, status = ends.beta[0], Status(ends.status[0])
    # Arriving proves existence: Newton's last step exhibits positive weights under which the signed
    # points sum to zero, and no boundary can separate such points. Only a failure needs a search.
    if status != Status.CONVERGED:
        penalised = task.l2 or task.firth
        if not penalised and (
            found := find_separation(with_ones(task.features), task.codes, len(task.classes))
        ):
            return _separated(task, found, basis, beta)
        basis, beta, status = _persist(likelihood, basis, beta)
        problem = likelihood.problem(basis)
    if not task.convex:
        problem = task.problem(basis)
        first = beta if task.start is None else basis.from_user(task.start).ravel()
        ends = descend_squares(problem, first[None])
        beta, status = ends.beta[0], Status(ends.status[0])
    return _report(task, basis, problem, beta, status)


def newton(problem: Problem, starts: Array, steps: int = 25) -> Ends:
    """The polishing step squares the tolerance, which leaves about ten correct digits."""
    return finish(advance(problem, starts, "damped-newton", steps, tolerance=2e-5, polish=True))


def descend_squares(problem: Problem, starts: Array) -> Ends:
    """Newton on a loss that can fall for ever although the MLE exists."""
    ends = newton(problem, starts, steps=100)
    lost = np.flatnonzero(~np.isin(ends.status, [Status.CONVERGED, Status.SADDLE]))
    grew = np.linalg.norm(ends.beta[lost], axis=1) > np.linalg.norm(starts[lost], axis=1) + 3
    ends.status[lost[grew]] = Status.DIVERGED
    return ends


def _start(task: _Task, basis: Basis, problem: Problem) -> Array:
    zero = np.zeros(problem.size)
    if task.start is not None:
        given = basis.from_user(task.start).ravel()
        # The likelihood has one optimum, so a start that is worse than none can be dropped.
        return given if problem.value(given) <= problem.value(zero) else zero
    if task.firth:
        return zero
    guess = _discriminant(problem.sample, task.link) if len(task.classes) == 2 else zero
    stride = problem.sample.rows // (_WARM_START_ROWS + 50 * problem.size)
    if stride < 16:
        return guess
    # On many rows, the first steps need only a few of them.
    some = problem.sample.take(np.arange(0, problem.sample.rows, stride))
    weights = some.weigh(np.full(some.rows, float(stride)))
    rough = newton(problem.on(Sample(some.design, some.labels, weights)), guess[None], steps=10)
    return rough.beta[0] if rough.status[0] == Status.CONVERGED else zero


def _discriminant(sample: Sample, link: str) -> Array:
    """Fisher's linear discriminant of whitened features. It saves Newton about three steps of seven."""
    beta = sample.along(sample.labels) / sample.mass
    balance = min(max(float(beta[0]), -0.999), 0.999)
    variance, covariance = 1 - balance**2, float(beta[1:] @ beta[1:])
    steepness = 2 / max(variance - covariance, variance / 4)
    beta *= steepness
    beta[0] = math.log((1 + balance) / (1 - balance)) + steepness * covariance * balance / variance
    return beta if link == "logit" else beta / 1.7 if link == "probit" else 0 * beta


def _persist(task: _Task, basis: Basis, beta: Array) -> tuple[Basis, Array, Status]:
    """Reach an optimum that exists, but that far outliers or a thin overlap make hard to see.

    Each round fits the basis to the points still in doubt, until a whole round moves no score.
    """
    scores = beta.reshape(task.shape) @ basis.design
    for _ in range(_MAX_ROUNDS):
        doubt = np.sort(probabilities(scores), axis=0)[-2] + 1e-60
        focused = whiten(task.features, doubt if task.weights is None else doubt * task.weights, task.l2)
        if isinstance(focused, Basis):
            basis, beta = focused, focused.from_user(beta.reshape(task.shape) @ basis.to_user.T).ravel()
        ends = newton(task.problem(basis), beta[None])
        before, beta = scores, ends.beta[0]
        scores = beta.reshape(task.shape) @ basis.design
        if ends.status[0] == Status.CONVERGED and np.allclose(scores, before, rtol=1e-4, atol=1e-4):
            return basis, beta, Status.CONVERGED
    return basis, beta, Status.MAX_STEPS


def _report(task: _Task, basis: Basis, problem: Problem, beta: Array, status: Status) -> Fit:
    coef = beta.reshape(task.shape) @ basis.to_user.T
    if status == Status.CONVERGED:
        (value,), (spread,) = value_and_covariance(problem, beta[None], basis.to_user, task.convex)
    else:
        value, spread = problem.value(beta), None
    plain = task.convex and not (task.l2 or task.firth)
    surprise = value if plain else replace(task, loss="mle", l2=0, firth=False).problem(basis).value(beta)
    diverged = status == Status.DIVERGED
    return _result(
        task,
        status,
        np.sign(coef) * np.inf if diverged else coef,
        spread,
        loglik=-float(surprise),
        value=float(value),
        scores=lambda design: coef @ design,
        direction=coef / np.linalg.norm(coef) if diverged else None,
    )


def value_and_covariance(
    problem: Problem, beta: Array, to_user: Array, likelihood: bool, runs: Array | None = None
) -> tuple[Array, Array]:
    """At (batch, k) minima: the inverse information for a likelihood, and the sandwich for other losses."""
    parts: tuple[Part, ...] = ("value", "information") if likelihood else ("value", "information", "noise")
    value, information, *noise = problem.measure(beta, parts, runs)
    inverse = np.linalg.inv(information)
    if problem.size > len(to_user):
        to_user = np.kron(np.eye(problem.size // len(to_user)), to_user)
    return value, to_user @ (inverse @ noise[0] @ inverse if noise else inverse) @ to_user.T


def _rank_deficient(task: _Task, redundancy: Redundancy) -> Fit:
    kept = np.delete(np.arange(len(task.names)), [column + 1 for column in redundancy.columns])
    names = tuple(task.names[i] for i in kept)
    start = None if task.start is None else task.start[:, kept]
    reduced = _solve(replace(task, features=task.features[kept[1:] - 1], names=names, start=start))
    coef = np.full(task.shape, np.nan)
    coef[:, kept] = reduced.coef
    coef[:, redundancy.involved] = np.nan
    flat = np.arange(coef.size).reshape(task.shape)[:, kept].ravel()
    covariance = np.full((coef.size, coef.size), np.nan)
    covariance[np.ix_(flat, flat)] = reduced.covariance
    return _result(
        task,
        Status.RANK_DEFICIENT,
        coef,
        covariance,
        loglik=reduced.loglik,
        value=reduced.value,
        scores=lambda design: reduced.scores(design[kept]),
        redundant=redundancy.columns,
        reduced=reduced,
    )


def _separated(task: _Task, separation: Separation, basis: Basis, beta: Array) -> Fit:
    """The limit along the separating direction, where only the points on the boundary still count."""
    direction = separation.direction.reshape(task.shape)
    if len(task.classes) > 2:  # no subset of rows gives the limit, so approach it
        problem = task.problem(basis)
        limit = _report(task, basis, problem, newton(problem, beta[None]).beta[0], Status.MAX_STEPS)
        limit = replace(limit, coef=np.full(task.shape, np.nan))
    elif separation.tied.any():
        limit = _solve(replace(task.rows(separation.tied), start=None))
    else:
        nothing = np.full(task.shape, np.nan)
        limit = _result(task, separation.status, nothing, loglik=0.0, value=0.0, scores=lambda x: 0 * x[:1])

    def scores(design: Array) -> Array:
        side = direction @ design
        off_boundary = np.abs(side) > 1e-13 * (np.abs(direction) @ np.abs(design))
        return np.where(off_boundary, np.sign(side) * 1e9, limit.scores(design))

    return _result(
        task,
        separation.status,
        np.where(direction != 0, np.sign(direction) * np.inf, limit.coef),
        limit.covariance,
        loglik=limit.loglik,
        value=limit.value,
        scores=scores if len(task.classes) == 2 else limit.scores,
        direction=direction,
    )


def _result(
    task: _Task,
    status: Status,
    coef: Array,
    covariance: Array | None = None,
    direction: Array | None = None,
    **found: Any,
) -> Fit:
    exists = np.isfinite(coef.ravel())
    covariance = np.where(exists & exists[:, None], np.nan if covariance is None else covariance, np.nan)
    if len(task.classes) == 2:
        coef, direction = coef[0], None if direction is None else direction[0]
    methods = {"mle": "Maximum likelihood", "ols": "Least squares"}
    method = methods.get(task.loss, task.loss) if isinstance(task.loss, str) else f"Blend {task.loss:g}"
    method += (" with Firth's correction" if task.firth else "") + (f", ridge {task.l2:g}" if task.l2 else "")
    n = len(task.codes) if task.weights is None else float(task.weights.sum())
    about = {"classes": task.classes, "names": task.names, "method": method, "link": task.link, "n": n}
    return Fit(status, coef, covariance, direction=direction, **about, **found)
