"""The Python interface."""

import time
import tracemalloc
import warnings
from functools import partial

import numpy as np
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.special import expit

import logreg
from benchmarks.measure import best_time, ms, problem, row
from benchmarks.peers.broadcast import plain_maps
from logreg.data.dataset import load
from logreg.estimate.simulate import draw_labels
from logreg.optimize.descent import Plan, advance, finish
from logreg.scene.presets import TWO_MINIMA

AXIS = np.linspace(-4, 5, 128)
GRID = np.stack(np.broadcast_arrays(0.0, AXIS[:, None], AXIS), axis=-1).reshape(-1, 3)
SAME_FIT = 1e-6  # how near a peer's coefficients must come


def landscape():
    import jax

    jax.config.update("jax_enable_x64", True)
    jitted = jax.jit(partial(plain_maps, xp=jax.numpy, expit=jax.nn.sigmoid))

    def in_blocks(maps, design, y):
        blocks = np.split(GRID, max(len(y) // 2500, 1))  # about 300 MB for each temporary array
        return np.hstack([maps(design, y, block) for block in blocks])

    for rows in (130, 1700, 20_000):
        X, y = problem(rows)
        own = partial(logreg.landscape, X, y, GRID)
        answer = [part for found in own().values() for part in (found.value, found.min_eigenvalue)]
        took = best_time(own)
        for name, maps in (("broadcast NumPy", plain_maps), ("JAX", jitted)):
            peer = partial(in_blocks, maps, sm.add_constant(X), y)
            assert_allclose(answer, peer(), atol=1e-9 * rows)
            yield row(f"`landscape`, {rows:,} points", took, name, best_time(peer))


def _fit_peers(X, y, link, classes):
    """Name -> a function from a tolerance to coefficients. Only statsmodels also gives standard errors."""
    from glum import GeneralizedLinearRegressor
    from sklearn.linear_model import LogisticRegression

    def statsmodels(tolerance):
        model = sm.MNLogit if classes > 2 else sm.Logit if link == "logit" else sm.Probit
        result = model(y, design).fit(disp=False, tol=tolerance)
        assert np.isfinite(result.bse).all()
        return result.params.T

    def scikit_learn(solver, tolerance):
        model = LogisticRegression(C=np.inf, solver=solver, tol=tolerance, max_iter=1000).fit(X, y)
        coef = np.column_stack([model.intercept_, model.coef_])
        return coef[0] if classes == 2 else coef[1:] - coef[0]

    def glum(tolerance):
        model = GeneralizedLinearRegressor(family="binomial", alpha=0, gradient_tol=tolerance).fit(X, y)
        return np.append(model.intercept_, model.coef_)

    design, peers = sm.add_constant(X), {"statsmodels": statsmodels}
    if link == "logit":
        peers |= {
            f"scikit-learn {name}": partial(scikit_learn, name) for name in ("lbfgs", "newton-cholesky")
        }
    return peers | ({"glum": glum} if (link, classes) == ("logit", 2) else {})


def _accurate_peers(X, y, link, classes):
    """Each peer, at the loosest tolerance at which it is accurate enough."""
    answer, accurate = logreg.fit(X, y, link=link).coef, {}
    for name, peer in _fit_peers(X, y, link, classes).items():
        for tolerance in 10.0 ** -np.arange(2, 13):
            if np.abs(peer(tolerance) - answer).max() < SAME_FIT:
                accurate[name] = partial(peer, tolerance)
                break
    return accurate


def fit():
    warnings.simplefilter("ignore")
    cases = [(200, 2), (10_000, 2), (1_000_000, 2), (100_000, 20)]
    cases = [(*case, "logit", 2) for case in cases]
    cases += [(rows, 2, *model) for model in (("probit", 2), ("logit", 4)) for rows in (200, 100_000)]
    for rows, columns, link, classes in cases:
        X, y = problem(rows, columns, classes)
        own = partial(logreg.fit, X, y, link=link)
        peers = _accurate_peers(X, y, link, classes)
        times = {name: best_time(peer, 0.7) for name, peer in peers.items()}
        fastest = min(times, key=times.get)
        model = link if classes == 2 else f"softmax, {classes} classes"
        yield row(f"`fit`, {model}, {rows:,} × {columns}", best_time(own), fastest, times[fastest])


def after_peer():
    """A peer leaves its threads spinning, which slows any call that needs threads of its own."""
    warnings.simplefilter("ignore")
    X, y = problem(23_000)
    peers = _accurate_peers(X, y, "logit", 2)

    def took(work):
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    own = partial(logreg.fit, X, y)
    medians = {
        name: np.median([(took(peer), took(own)) for _ in range(15)], axis=0) for name, peer in peers.items()
    }
    fastest = min(medians, key=lambda name: medians[name][0])
    slowest_own = max(after for _, after in medians.values())
    yield row("`fit`, 23,000 × 2, straight after a peer", slowest_own, fastest, medians[fastest][0])


def steps():
    X, y = problem(100)
    start, plan = np.array([[0, -3.0, 3]]), Plan("gd", 300, tolerance=0)
    for loss, link in (("mle", "logit"), ("ols", "logit"), ("mle", "cloglog")):
        objective = logreg.Objective(X, y, loss, link)
        took = best_time(lambda objective=objective: finish(advance(objective, start, plan)), 0.5)
        yield f"300 gradient steps, 100 points, {loss}, {link}", ms(took)


def simulate():
    X, _ = problem(200)
    design, beta = sm.add_constant(X), np.array([0.3, 1, -0.5])
    labels = draw_labels(expit(design @ beta), 0, range(2000))

    def loop():
        return [(each.params, each.bse) for y in labels for each in [sm.Logit(y, design).fit(disp=False)]]

    own = partial(logreg.simulate, X, beta)
    assert_allclose(np.stack([own().coef, own().stderr], axis=1), loop(), atol=1e-7)
    yield row("`simulate`, 2,000 × 200", best_time(own), "statsmodels loop", best_time(loop))


def basins():
    points = load(TWO_MINIMA, None).points
    objective = logreg.Objective(points.X, points.y, "ols")
    starts = GRID.reshape(128, 128, 3)[::2, ::2].reshape(-1, 3)

    def own():
        return finish(advance(objective, starts, Plan("gd", 300))).beta

    def loop():
        return [logreg.descend(objective, start).beta[-1] for start in starts]

    assert_allclose(own(), loop(), atol=1e-5)
    yield row("basin map, 64 × 64 starts", best_time(own), "`descend` loop", best_time(loop))


def scaling():
    for rows in (200, 2000, 20_000):
        X, y = problem(rows)
        tracemalloc.start()
        logreg.landscape(X, y, GRID)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        yield f"`landscape`, {rows:,} points", f"peak memory {peak / 1e6:.1f} MB"
    for name, work, rows in (
        ("landscape", partial(logreg.landscape, betas=GRID), 2000),
        ("fit", logreg.fit, 100_000),
    ):
        few, many = (best_time(partial(work, *problem(size))) for size in (rows, 10 * rows))
        yield f"`{name}`, {rows:,} to {10 * rows:,} rows", f"{ms(few)} to {ms(many)}", f"{many / few:.1f}x"
