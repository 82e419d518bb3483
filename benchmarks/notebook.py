"""The processor time of each of the notebook's calls, on 200 and on 100,000 rows."""

import json
import time
from functools import partial

import logreg
from benchmarks.measure import best_time, ms, problem
from logreg.scene import codec, presets
from logreg.views.reply import reply

START = (0, -2, -2)


def notebook():
    small, large = (_calls(rows) for rows in (200, 100_000))
    for name in small:
        yield name, _cost(small[name]), _cost(large[name])
    link = codec.to_link(presets.opening(), "http://localhost:8501/")
    yield "`datasets.from_link`", _cost(partial(logreg.datasets.from_link, link)), ""


def _cost(work):
    return ms(best_time(work, 0.5, time.process_time))


def _calls(rows):
    X, y = problem(rows)
    fit, lab, landscape = logreg.fit(X, y), logreg.lab(X, y), partial(logreg.plot.landscape, X, y)
    return {
        "`datasets.load`": partial(logreg.datasets.load, "moons", size=rows),
        "`plot.data`, with a fit": partial(logreg.plot.data, X, y, fit),
        "`plot.landscape`": landscape,
        "`plot.landscape`, a surface": partial(landscape, kind="surface"),
        "`plot.landscape`, two losses with paths": partial(landscape, ["mle", "ols"], start=START),
        "`lab`, to its first view": partial(_open, X, y, whole=False),
        "`lab`, to its verdict": partial(_open, X, y, whole=True),
        "`lab.X`": lambda: lab.X,
    }


def _open(X, y, whole):
    """The kernel's share of the work."""
    lab = logreg.lab(X, y)
    while json.loads(reply(lab._session).json)["progress"] < 1 and whole:
        pass
    lab.close()
