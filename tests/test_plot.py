"""`logreg.plot` draws what the core computes."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from plotly.graph_objects import Figure
from scipy.special import expit

import logreg
from logreg.model.losses import LOSSES

X, y = logreg.datasets.load("clouds", seed=88, far_count=10)
OWN = logreg.Loss(lambda margin: expit(-margin) ** 3, name="Cubed <b>")


def traces(figure, name):
    return list(figure.select_traces({"name": name}))


def labelled(figure, text):
    return [(trace.x[0], trace.y[0]) for trace in traces(figure, "label") if text in trace.text[0]]


def test_two_maps_side_by_side_with_their_paths_and_minima():
    figure = logreg.plot.landscape(X, y, ["mle", "ols"], start=(-2, -2), intercept=0)
    objectives = [logreg.Objective(X, y, loss, intercept=0) for loss in ("mle", "ols")]
    assert isinstance(figure, Figure)
    assert figure.layout.xaxis.range == figure.layout.xaxis2.range
    for path, objective in zip(traces(figure, "path"), objectives, strict=True):
        assert_allclose(np.transpose([path.x, path.y]), logreg.descend(objective, [-2, -2]).beta)
    minima = [minimum.beta for objective in objectives for minimum in logreg.minima(objective)]
    assert len(minima) == 3
    assert_allclose(labelled(figure, "minimum"), minima, atol=1e-5)


@pytest.mark.parametrize(
    ("loss", "formula"),
    [("ols", lambda m: expit(-m) ** 2 / 2), ("exponential", lambda m: np.exp(-m / 2)), (OWN, OWN.value)],
)
def test_a_surface_is_the_loss(loss, formula):
    (surface,) = traces(
        logreg.plot.landscape(X, y, loss, "surface", intercept=0.5, window=(-1, 2, 0, 3)), "ground"
    )
    for row, column in [(0, 0), (3, 40), (-1, 7)]:
        margins = (2 * y - 1) * (0.5 + X @ [surface.x[column], surface.y[row]])
        assert surface.z[row, column] == pytest.approx(formula(margins).sum())


@pytest.mark.parametrize("loss", [*LOSSES, 0.3, logreg.Blend(0.5, "focal"), OWN], ids=str)
@pytest.mark.parametrize("kind", ["loss", "curvature", "surface"])
def test_every_loss_and_kind(loss, kind):
    figure = logreg.plot.landscape(X[:, 0], y, loss, kind, start=(1, -1), steps=20)
    (path,) = traces(figure, "path")
    expected = logreg.descend(logreg.Objective(X[:, :1], y, loss), [1, -1], steps=20)
    assert_allclose(np.transpose([path.x, path.y]), expected.beta)
    assert ("(OLS)" in figure.layout.annotations[0].text) == (loss == "ols")


def test_a_slice_passes_through_the_estimate_in_any_units():
    wide = X * [1e7, 1e-3] + [3e7, 0]
    figure, fit = logreg.plot.landscape(wide, y, "mle"), logreg.fit(wide, y)
    assert_allclose(labelled(figure, "minimum"), [fit.coef[1:]], rtol=1e-5)
    assert f"β₀ = {fit.coef[0]:.3g}." in figure.layout.annotations[0].text
    assert 1 < figure.layout.xaxis.range[1] / abs(fit.coef[1]) < 100
    assert traces(figure, "path") == []


def test_a_path_is_solid_only_where_it_lies_on_the_slice():
    (solid,) = traces(logreg.plot.landscape(X, y, "mle", start=(3, -2, -2)), "on the map")
    assert np.isnan(solid.x[[0, -1]]).tolist() == [True, False]


def test_separated_data_get_a_reason_and_a_boundary():
    X, y = logreg.datasets.load("separable")
    assert "no minimum" in logreg.plot.landscape(X, y, "mle").layout.annotations[0].text.replace("<br>", " ")
    figure = logreg.plot.data(X, y, logreg.fit(X, y))
    assert [len(trace.x) for trace in traces(figure, "points")] == [50, 50, 0]  # no mistake
    assert np.isfinite(traces(figure, "line")[0].x).all()


def test_the_data_with_boundaries_and_mistakes():
    frame, labels = pd.DataFrame(X * [10, 1000] + 170, columns=["<i>cm", "g"]), np.where(y, "yes", "no")
    fits = [logreg.fit(frame, labels), logreg.fit(frame, labels, "ols", "cloglog")]
    figure = logreg.plot.data(frame, labels, fits)
    no, yes, rings = (np.transpose([trace.x, trace.y]) for trace in traces(figure, "points"))
    assert_allclose(np.vstack([no, yes]), frame.to_numpy()[np.argsort(y, kind="stable")])
    assert_allclose(rings, frame[fits[0].predict(frame) != labels])
    for line, fit in zip(traces(figure, "line"), fits, strict=True):
        assert_allclose(fit.predict_proba(np.transpose([line.x, line.y])), 0.5, atol=1e-5)
    assert figure.layout.xaxis.title.text == "&lt;i&gt;cm"


def test_the_data_alone():
    figure = logreg.plot.data(X, y)
    assert [len(trace.x) for trace in traces(figure, "points")] == np.bincount(y).tolist()
    assert traces(figure, "line") == []


def test_one_feature_gets_the_fitted_curve():
    fit = logreg.fit(X[:, 0], y, link="probit")
    (curve,) = traces(logreg.plot.data(X[:, 0], y, fit, language="zh"), "line")
    assert_allclose(curve.y, fit.predict_proba(curve.x)[:, 1])


FRAME = pd.DataFrame(X, columns=["a", "b"])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: logreg.plot.data(np.hstack([X, X]), y), "one or two features, but X has 4"),
        (lambda: logreg.plot.data(X, np.arange(len(y)) % 3), "pass y == 2"),
        (lambda: logreg.plot.data(X, y, [0, 1, 1]), "what logreg.fit returns"),
        (lambda: logreg.plot.data(X, y, logreg.fit(X[:, 0], y)), "has the features"),
        (lambda: logreg.plot.data(FRAME[["b", "a"]], y, logreg.fit(FRAME, y)), "has the features"),
        (lambda: logreg.plot.data(X[:, [0, 0]], y, logreg.fit(X[:, [0, 0]], y)), "rank-deficient"),
        (lambda: logreg.plot.landscape(X, y, "lsq"), "loss must be one of"),
        (lambda: logreg.plot.landscape(X, y, kind="3d"), "kind must be one of"),
        (lambda: logreg.plot.landscape(X, y, start=(1, 2)), "start must have 3 entries"),
        (lambda: logreg.plot.landscape(X, y, start=(0, 1, 2), method="fast"), "method"),
        (lambda: logreg.plot.landscape(X, y, start=(0, 1, 2), rate=-1), "rate"),
        (lambda: logreg.plot.landscape(X, y, link="log"), "link"),
        (lambda: logreg.plot.landscape(X, y, window=(1, 0, 0, 1)), "rising pairs"),
        (lambda: logreg.plot.landscape(X[:, 0], y, intercept=0), "Leave out intercept"),
    ],
)
def test_wrong_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
