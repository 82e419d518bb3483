"""`fit`: the estimate, or the reason why there is none."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from logreg.estimate.firth_search import minimise_firth
from logreg.estimate.ill_conditioned import persist_along
from logreg.estimate.likelihood import maximise_likelihood
from logreg.estimate.prediction import Predictor
from logreg.estimate.result import Fit
from logreg.estimate.solver import Solutions, at_zero, covariance_of, descend_to, needs_likelihood
from logreg.estimate.specification import Specification, column_names, counted_observations
from logreg.model.basis import Redundancy, whiten
from logreg.model.loss_properties import Tail, lowest_value, tail_of
from logreg.model.losses import AnyLoss, is_likelihood
from logreg.model.separation import Separation
from logreg.model.softmax import rivals_of
from logreg.numerics.checks import Array, as_penalty
from logreg.optimize.existence import status_of
from logreg.optimize.status import Status

_RULED_OUT = -1e200  # added to a class's score, it leaves that class no probability


@dataclass(frozen=True, eq=False)
class _Estimate:
    """The numbers of a `Fit`, always with (K − 1, k) coefficients."""

    status: Status
    coef: Array
    covariance: Array
    loglik: float
    value: float
    predictor: Predictor
    direction: Array | None = None


def fit(
    X: ArrayLike,
    y: ArrayLike,
    loss: AnyLoss = "mle",
    link: str = "logit",
    l2: float = 0.0,
    firth: bool = False,
    weights: ArrayLike | None = None,
    start: ArrayLike | None = None,
) -> Fit:
    """Fit a binary model, or softmax for more than two classes. Read `status` before the numbers.

    A loss that is not convex can have several minima. It gives the one below `start`, by default the MLE.
    """
    data = counted_observations(X, y, weights)
    names = ("intercept", *column_names(X, len(data.features)))
    spec = Specification(data, names, hasattr(X, "columns"), loss, link, as_penalty(l2), firth)
    with np.errstate(all="ignore"):
        return _fit(spec if start is None else spec.starting_at(start))


def _fit(spec: Specification) -> Fit:
    basis = whiten(spec.data.features, spec.data.weights, spec.l2)
    if isinstance(basis, Redundancy):
        return _rank_deficient(spec, basis)
    if needs_likelihood(spec.loss, spec.link):
        likelihood, separation = maximise_likelihood(spec, basis)
    else:
        likelihood, separation = at_zero(spec.likelihood(basis), basis.to_user), None
    if spec.firth:
        return _as_fit(spec, _estimate(spec, minimise_firth(spec, basis, likelihood)))
    if separation:
        return _as_fit(spec, _separated(spec, separation, likelihood))
    if spec.start is not None and not is_likelihood(spec.loss):
        likelihood = replace(likelihood, beta=np.linalg.solve(likelihood.to_user, spec.start.ravel())[None])
    return _as_fit(spec, _estimate(spec, descend_to(spec.loss, likelihood)))


def _estimate(spec: Specification, found: Solutions) -> _Estimate:
    status, coef = Status(found.status[0]), found.coef.reshape(spec.shape)
    (covariance,), (value,) = covariance_of(found, "value")
    is_plain = is_likelihood(spec.loss) and not (spec.l2 or spec.firth)
    log_loss = value if is_plain else found.objective.log_loss_alone().value(found.beta[0])
    estimate = _Estimate(status, coef, covariance, -float(log_loss), float(value), Predictor(coef))
    if status == Status.DIVERGED:
        return replace(estimate, coef=np.sign(coef) * np.inf, direction=coef / np.linalg.norm(coef))
    return estimate


def _rank_deficient(spec: Specification, redundancy: Redundancy) -> Fit:
    """The fit without the redundant columns, less the coefficients that they leave in doubt."""
    kept = np.delete(np.arange(len(spec.names)), [column + 1 for column in redundancy.columns])
    data, names = replace(spec.data, features=spec.data.features[kept[1:] - 1]), [spec.names[i] for i in kept]
    start = None if spec.start is None else spec.start[:, kept]
    reduced = _fit(replace(spec, data=data, names=tuple(names), start=start))
    coef = np.full(spec.shape, np.nan)
    coef[:, kept] = reduced.coef
    coef[:, redundancy.involved] = np.nan
    flat = np.arange(coef.size).reshape(spec.shape)[:, kept].ravel()
    covariance = np.full((coef.size, coef.size), np.nan)
    covariance[np.ix_(flat, flat)] = reduced.covariance
    predictor = reduced.predictor.widened(kept, len(spec.names))
    estimate = _Estimate(Status.RANK_DEFICIENT, coef, covariance, reduced.loglik, reduced.value, predictor)
    ones = tuple(column for column in redundancy.columns if (spec.data.features[column] == 1).all())
    return replace(_as_fit(spec, estimate), redundant=redundancy.columns, ones=ones, reduced=reduced)


def _separated(spec: Specification, separation: Separation, attempt: Solutions) -> _Estimate:
    """The limit along the separating direction, where only the points on a boundary still count."""
    limit: Fit | _Estimate
    if not separation.tied.any():
        unknown, size = np.full(spec.shape, np.nan), separation.direction.size
        no_covariance, even_odds = np.full((size, size), np.nan), Predictor(np.zeros(spec.shape))
        limit = _Estimate(Status.SEPARATED, unknown, no_covariance, 0.0, 0.0, even_odds)
    elif spec.classes == 2:
        limit = _fit(replace(spec, data=spec.data.take(separation.tied[0]), start=None))
    else:
        limit = _softmax_limit(spec, separation, attempt)
    direction = separation.direction
    levels_off = tail_of(spec.loss, spec.link) == Tail.LEVELS_OFF  # then any large enough coefficients serve
    coef = np.where(direction != 0, np.nan if levels_off else np.sign(direction) * np.inf, limit.coef)
    certain = ~separation.tied.any(axis=0)
    mass = certain.sum() if spec.data.weights is None else spec.data.weights[certain].sum()
    value = limit.value + float(mass) * lowest_value(spec.loss, spec.link)
    predictor = Predictor(limit.predictor.coef, (direction, *limit.predictor.directions))
    loglik = np.nan if levels_off else limit.loglik  # each of those coefficients has its own
    return _Estimate(status_of(separation), coef, limit.covariance, loglik, value, predictor, direction)


def _softmax_limit(spec: Specification, separation: Separation, attempt: Solutions) -> _Estimate:
    """The fit in which each point keeps only the rivals that it is tied with."""
    basis, free, codes = separation.basis, separation.free, spec.data.codes
    offsets = np.zeros((spec.classes, len(codes)))
    np.put_along_axis(offsets, rivals_of(codes, spec.classes), np.where(separation.tied, 0, _RULED_OUT), 0)
    softmax = spec.likelihood(basis)
    softmax = softmax.on(replace(softmax.sample, offsets=offsets))
    fixed = np.linalg.svd(free)[0][:, free.shape[1] :]  # the directions at right angles to the free ones
    likelihood = persist_along(fixed, softmax, basis, attempt.coef.reshape(spec.shape))
    limit = _estimate(spec, descend_to(spec.loss, likelihood))
    to_user = basis.to_user_for(spec.classes)
    is_free = np.linalg.norm(to_user @ free, axis=1) > 1e-9 * np.linalg.norm(to_user, axis=1)
    has_limit = ~is_free.reshape(spec.shape) & (limit.status == Status.CONVERGED)
    return replace(limit, coef=np.where(has_limit, limit.coef, np.nan))


def _as_fit(spec: Specification, estimate: _Estimate) -> Fit:
    coef, direction, weights = estimate.coef, estimate.direction, spec.data.weights
    exists = np.isfinite(coef.ravel())
    if spec.classes == 2:
        coef, direction = coef[0], None if direction is None else direction[0]
    return Fit(
        status=estimate.status,
        coef=coef,
        covariance=np.where(exists & exists[:, None], estimate.covariance, np.nan),
        loglik=estimate.loglik,
        value=estimate.value,
        classes=spec.data.classes,
        names=spec.names,
        named=spec.named,
        method=spec.title,
        link=spec.link,
        n=len(spec.data.codes) if weights is None else float(weights.sum()),
        predictor=estimate.predictor,
        direction=direction,
    )
