import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from scipy.special import expit

import logreg
from logreg.estimate.simulate import draw_labels
from logreg.numerics import randomness


@pytest.mark.parametrize("loss", ["mle", "ols"])
def test_each_replicate_is_what_fit_gives(loss):
    X = np.random.default_rng(0).integers(-2, 3, (14, 2))
    draws = logreg.simulate(X, [0, 1.2, 0], 120, loss, seed=4)
    for run, labels in enumerate(draw_labels(expit(1.2 * X[:, 0]), 4, range(120))):
        single = logreg.fit(X, labels, loss)
        assert draws.status[run] == single.status
        if single.status == "converged":
            assert_allclose([draws.coef[run], draws.stderr[run]], [single.coef, single.stderr], atol=1e-6)
        else:
            assert np.isnan(draws.coef[run]).all()
    assert sum(draws.counts.values()) == 120
    assert {"converged", "separated", "quasi-separated"} <= draws.counts.keys()


def test_efficiency_of_least_squares():
    X = np.random.default_rng(0).normal(size=(1500, 2))
    mle, ols = (logreg.simulate(X, [0, 2, 0], 1200, loss).coef[:, 1] for loss in ("mle", "ols"))
    assert_allclose([mle.mean(), ols.mean()], 2, atol=0.03)
    assert mle.var() / ols.var() == pytest.approx(0.77, abs=0.06)


@pytest.mark.parametrize("loss", ["mle", "ols"])
def test_replicates_without_an_estimate_are_all_counted(loss):
    assert logreg.simulate([[1], [2], [3]], [40, 0], 5, loss).counts == {"separated": 5}
    assert logreg.simulate([[1], [1], [1]], [0, 0], 5, loss).counts == {"rank-deficient": 5}


def test_random_numbers_are_splitmix64_and_well_spread():
    first_output_of_seed_zero = 0xE220A8397B1DCDAF
    assert randomness.uniform(0, 0, 1)[0] == pytest.approx(first_output_of_seed_zero / 2**64, abs=1e-15)
    assert stats.kstest(randomness.normal(3, 1, 5000).ravel(), "norm").pvalue > 0.01
