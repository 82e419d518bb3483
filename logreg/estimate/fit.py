"""`fit`: the estimate, or the reason why there is none."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from logreg.estimate.arguments import Task, read_task
from logreg.estimate.covariance import value_and_covariance
from logreg.estimate.policy import descend_squares, likelihood_start, newton, persist
from logreg.estimate.result import Fit
from logreg.model.basis import Basis, Redundancy, whiten
from logreg.model.losses import is_likelihood
from logreg.model.sample import with_ones
from logreg.model.separation import Separation, find_separation
from logreg.model.summed_loss import SummedLoss
from logreg.numerics.checks import Array
from logreg.optimize.existence import status_of
from logreg.optimize.status import Status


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
    task = read_task(X, y, loss, link, l2, firth, weights, start)
    with np.errstate(all="ignore"):
        return _solve(task)


def _solve(task: Task) -> Fit:
    basis = whiten(task.features, task.weights, task.l2)
    if isinstance(basis, Redundancy):
        return _rank_deficient(task, basis)
    likelihood = task if is_likelihood(task.loss) else replace(task, loss="mle", start=None)
    objective = likelihood.objective(basis)
    ends = newton(objective, likelihood_start(likelihood, basis, objective)[None])
    beta, status = ends.beta[0], Status(ends.status[0])
    # Arriving proves existence: Newton's last step exhibits positive weights under which the signed
    # points sum to zero, and no boundary can separate such points. Only a failure needs a search.
    if status != Status.CONVERGED:
        penalised = task.l2 or task.firth
        if not penalised and (
            found := find_separation(with_ones(task.features), task.codes, len(task.classes))
        ):
            return _separated(task, found, basis, beta)
        basis, beta, status = persist(likelihood, basis, beta)
        objective = likelihood.objective(basis)
    if not is_likelihood(task.loss):
        objective = task.objective(basis)
        first = beta if task.start is None else basis.from_user(task.start).ravel()
        ends = descend_squares(objective, first[None])
        beta, status = ends.beta[0], Status(ends.status[0])
    return _report(task, basis, objective, beta, status)


def _report(task: Task, basis: Basis, objective: SummedLoss, beta: Array, status: Status) -> Fit:
    coef = beta.reshape(task.shape) @ basis.to_user.T
    if status == Status.CONVERGED:
        (value,), (spread,) = value_and_covariance(
            objective, beta[None], basis.to_user, is_likelihood(task.loss)
        )
    else:
        value, spread = objective.value(beta), None
    plain = is_likelihood(task.loss) and not (task.l2 or task.firth)
    surprise = value if plain else replace(task, loss="mle", l2=0, firth=False).objective(basis).value(beta)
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


def _rank_deficient(task: Task, redundancy: Redundancy) -> Fit:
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


def _separated(task: Task, separation: Separation, basis: Basis, beta: Array) -> Fit:
    """The limit along the separating direction, where only the points on the boundary still count."""
    direction = separation.direction.reshape(task.shape)
    if len(task.classes) > 2:  # no subset of rows gives the limit, so approach it
        objective = task.objective(basis)
        limit = _report(task, basis, objective, newton(objective, beta[None]).beta[0], Status.MAX_STEPS)
        limit = replace(limit, coef=np.full(task.shape, np.nan))
    elif separation.tied.any():
        limit = _solve(replace(task.rows(separation.tied), start=None))
    else:
        nothing = np.full(task.shape, np.nan)
        limit = _result(
            task, status_of(separation), nothing, loglik=0.0, value=0.0, scores=lambda x: 0 * x[:1]
        )

    def scores(design: Array) -> Array:
        side = direction @ design
        off_boundary = np.abs(side) > 1e-13 * (np.abs(direction) @ np.abs(design))
        return np.where(off_boundary, np.sign(side) * 1e9, limit.scores(design))

    return _result(
        task,
        status_of(separation),
        np.where(direction != 0, np.sign(direction) * np.inf, limit.coef),
        limit.covariance,
        loglik=limit.loglik,
        value=limit.value,
        scores=scores if len(task.classes) == 2 else limit.scores,
        direction=direction,
    )


def _result(
    task: Task,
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
    about: dict[str, Any] = {
        "classes": task.classes,
        "names": task.names,
        "named": task.named,
        "method": method,
        "link": task.link,
        "n": n,
    }
    return Fit(status, coef, covariance, direction=direction, **about, **found)
