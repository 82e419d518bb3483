"""Reach a maximum of the likelihood that exists, but that far outliers or a thin overlap make hard to see.

There the loss is so much stiffer in some directions than in others that rounding hides the soft ones. The
cure is to change the parameters, between rounds of Newton's method, so that all are about equally stiff.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from logreg.estimate.solver import NEWTON, Solutions, newton
from logreg.estimate.specification import Specification
from logreg.model.basis import Basis, robust_units, whiten
from logreg.model.reparametrised import Reparametrised
from logreg.model.sample import with_ones
from logreg.model.summed_loss import SummedLoss
from logreg.numerics.checks import Array
from logreg.optimize.status import Status

_MAX_ROUNDS = 20
ROUND = replace(NEWTON, steps=25)


def persist(spec: Specification, found: Solutions) -> Solutions:
    """Go on from where a first attempt stopped."""
    if spec.classes == 2:
        return in_rounds(found, partial(focused, spec))
    basis = robust_units(with_ones(spec.data.features))
    objective = spec.likelihood(basis)
    return persist_along(np.eye(objective.size), objective, basis, found.coef.reshape(spec.shape))


def persist_along(axes: Array, softmax: SummedLoss, basis: Basis, coef: Array) -> Solutions:
    """Minimise a softmax loss over the span of orthonormal `axes`, from the user's (K − 1, k) `coef`."""
    to_user, theta = basis.to_user_for(softmax.classes) @ axes, basis.from_user(coef).reshape(1, -1) @ axes
    penalty = None if softmax.penalty is None else axes.T @ softmax.penalty @ axes
    objective = Reparametrised(
        softmax.sample, softmax.loss, np.ones(axes.shape[1]), penalty, classes=softmax.classes, axes=axes
    )
    return in_rounds(Solutions(objective, to_user, theta, np.array([Status.MAX_STEPS])), _preconditioned)


def in_rounds(found: Solutions, change_parameters: Callable[[Solutions], Solutions]) -> Solutions:
    """Alternate with Newton's method, until it has nothing to do in parameters that suit the place."""
    for _ in range(_MAX_ROUNDS):
        found = change_parameters(found)
        ends = newton(found.objective, found.beta, ROUND)
        found = replace(found, beta=ends.refined, status=ends.status)
        if found.converged[0] and ends.steps[0] == 0:
            return found
    return replace(found, status=np.array([Status.MAX_STEPS]))


def focused(spec: Specification, found: Solutions) -> Solutions:
    """For two classes: whiten the features again, counting each point by how much it is still in doubt."""
    data = spec.data
    doubt = np.exp(-np.abs(found.beta[0] @ found.objective.sample.design)) + 1e-60
    basis = whiten(data.features, doubt if data.weights is None else doubt * data.weights, spec.l2)
    if not isinstance(basis, Basis):
        return found
    return Solutions(spec.likelihood(basis), basis.to_user, basis.from_user(found.coef), found.status)


def _preconditioned(found: Solutions) -> Solutions:
    """For more classes: take the Hessian's eigenvectors as axes, scaled to have the same curvature."""
    objective = found.objective
    assert isinstance(objective, Reparametrised)
    curvature, vectors = np.linalg.eigh(objective.hessian(found.beta[0]) / objective.sample.mass)
    root = np.sqrt(np.maximum(curvature, 1e-12 * curvature[-1] + 1e-100))
    change = vectors / root
    penalty = None if objective.penalty is None else change.T @ objective.penalty @ change
    objective = replace(objective, axes=objective.axes @ change, penalty=penalty)
    return Solutions(objective, found.to_user @ change, found.beta @ vectors * root, found.status)
