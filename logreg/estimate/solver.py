"""The two stages by which `fit` and `simulate` reach an estimate, for one set of labels or for many.

First they maximise the likelihood, which has one optimum at most and tells whether the classes are separated.
Plain Newton steps usually get there, and the safeguarded ones here take over where they do not.
Then, for any other loss, they descend from there. A loss to which separation is no obstacle starts at zero.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from logreg.estimate.covariance import covariance_from, covariance_parts
from logreg.model.loss_properties import Tail, tail_of
from logreg.model.losses import AnyLoss, is_likelihood, require_no_corner
from logreg.model.summed_loss import Part, SummedLoss
from logreg.numerics.checks import Array
from logreg.optimize.descent import Plan, Progress, advance, finish
from logreg.optimize.status import Status

# The last Newton step squares the tolerance, which leaves about ten correct digits. A likelihood that takes
# more steps than these is worth a closer look.
NEWTON = Plan("damped-newton", 12, tolerance=2e-5)
PATIENT_NEWTON = replace(NEWTON, steps=100)


@dataclass(frozen=True, eq=False)
class Solutions:
    """Where some runs ended, in parameters that suit the search."""

    objective: SummedLoss
    to_user: Array  # the user's coefficients, flattened, are `to_user @ beta`
    beta: Array  # (runs, size)
    status: Array  # (runs,)

    @property
    def coef(self) -> Array:
        return self.beta @ self.to_user.T

    @cached_property
    def converged(self) -> Array:
        return self.status == Status.CONVERGED.value


def newton(objective: SummedLoss, starts: Array, plan: Plan = NEWTON) -> Progress:
    return finish(advance(objective, starts, plan))


def solve(objective: SummedLoss, to_user: Array, starts: Array, plan: Plan = NEWTON) -> Solutions:
    ends = newton(objective, starts, plan)
    return Solutions(objective, to_user, ends.refined, ends.status)


def require_solvable(loss: AnyLoss) -> None:
    require_no_corner(
        loss,
        "Newton's method and standard errors do not apply. Round the corner off, as squaring does for the "
        "hinge, or use descend with a rate.",
    )


def needs_likelihood(loss: AnyLoss, link: str) -> bool:
    """Whether the first stage has anything to say about this loss."""
    return tail_of(loss, link) != Tail.RISES


def at_zero(likelihood: SummedLoss, to_user: Array, runs: int = 1) -> Solutions:
    """What stands for the first stage where it is not needed."""
    return Solutions(likelihood, to_user, np.zeros((runs, likelihood.size)), np.full(runs, Status.CONVERGED))


def descend_to(loss: AnyLoss, likelihood: Solutions) -> Solutions:
    """The second stage: the minimum of `loss` that lies below each of these places."""
    if is_likelihood(loss):
        return likelihood
    return solve(
        replace(likelihood.objective, loss=loss), likelihood.to_user, likelihood.beta, PATIENT_NEWTON
    )


def covariance_of(found: Solutions, *also: Part) -> list[Array]:
    """The covariances of the user's coefficients, NaN without a minimum, and any other parts of the loss."""
    objective, done = found.objective, found.converged
    sums = objective.measure(found.beta, (*also, *covariance_parts(objective)))
    others, matrices = sums[: len(also)], sums[len(also) :]
    if done.all():
        return [covariance_from(found.to_user, *matrices), *others]
    covariance = np.full((len(done), len(found.to_user), len(found.to_user)), np.nan)
    covariance[done] = covariance_from(found.to_user, *(matrix[done] for matrix in matrices))
    return [covariance, *others]
