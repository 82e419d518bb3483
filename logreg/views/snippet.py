"""Python that repeats the Lab on its exported data. It reads columns by position, so no name becomes code."""

from logreg.data.dataset import Window
from logreg.estimate.firth import firth_applies
from logreg.experiments.framing import window_of
from logreg.experiments.study import Study
from logreg.model.losses import AnyLoss, Blend
from logreg.scene import Scene
from logreg.views.exports import DATA_FILE
from logreg.views.lab.race import standing_of
from logreg.views.visit import Visit


def snippet_of(visit: Visit) -> str:
    standing, scene = standing_of(visit), visit.scene
    study, losses = standing.study, [side.loss for side in standing.sides]
    parts = [_reading(study)]
    if losses:  # or else there is nothing to fit
        window = scene.display.map_zoom or window_of(
            study, standing.sides, scene.run, study.axes(scene.display.across)
        )
        parts += [
            _estimates(study, scene.display.rival),
            _paths(study, scene, losses),
            _maps(study, scene, window),
        ]
    return "\n\n".join(parts)


def _reading(study: Study) -> str:
    units, count = study.dataset.units, study.features
    code = f"""# To install logreg, get this app's source and run `pip install .` in its folder.
import logreg
import numpy as np
import pandas as pd

table = pd.read_csv("{DATA_FILE}")
X, y = table.iloc[:, :-1], table.iloc[:, -1]
model = {_keywords(link=study.model.link, l2=study.model.ridge)}"""
    if units.plain:
        return code.replace("import numpy as np\n", "")
    return f"""{code}

# The paths, the maps and any ridge use standardised features.
centre = np.array({units.centre[:count].tolist()})
scale = np.array({units.scale[:count].tolist()})
Z = (X - centre) / scale"""


def _estimates(study: Study, rival: str) -> str:
    model, kinds = study.model, [_keywords(loss="mle"), _keywords(loss=rival)]
    if model.firth and firth_applies(link=model.link):
        kinds.append(_keywords(firth=True))
    if study.dataset.units.plain or not model.ridge:
        return f"""# Estimates
for kind in [{", ".join(kinds)}]:
    fit = logreg.fit(X, y, **kind, **model)
    print(fit.summary(), end="\\n\\n")"""
    return f"""# Estimates, turned back into the units of X
to_units = np.diag([1, *(1 / scale)])
to_units[0, 1:] = -centre / scale
for kind in [{", ".join(kinds)}]:
    fit = logreg.fit(Z, y, **kind, **model)
    coef = to_units @ fit.coef
    stderr = np.sqrt(np.diag(to_units @ fit.covariance @ to_units.T))
    print(f"{{fit.method}}: {{fit.status}}. Log-likelihood {{fit.loglik:.7g}}")
    print(pd.DataFrame(dict(coef=coef, stderr=stderr), fit.names).map("{{:.6g}}".format))"""


def _paths(study: Study, scene: Scene, losses: list[AnyLoss]) -> str:
    run = scene.run
    start = [run.start[i] for i in study.free]
    plan = _keywords(
        start=start, method=run.method, steps=run.steps, rate=run.rate if run.shared_rate else None
    )
    held = f'model["intercept"] = {study.model.intercept!r}\n' if study.model.mode == "held" else ""
    return f"""# Paths
{held}losses = [{", ".join(map(_code, losses))}]
run = {plan}
paths = [logreg.descend(logreg.Objective({_features(study)}, y, loss, **model), **run) for loss in losses]
for loss, path in zip(losses, paths):
    print(loss, path.status, path.beta[-1])"""


def _maps(study: Study, scene: Scene, window: Window) -> str:
    sliced = {"across": scene.display.across} if len(study.free) == 3 else {}
    return f"""# Maps, at the end of the paths
view = {_keywords(kind=scene.display.map, window=tuple(map(float, window)), **sliced)}
figure = logreg.plot.landscape({_features(study)}, y, losses, **view, **model, **run)
figure.show()"""


def _features(study: Study) -> str:
    return "X" if study.dataset.units.plain else "Z"


def _keywords(**values: object) -> str:
    return f"dict({', '.join(f'{name}={_code(value)}' for name, value in values.items())})"


def _code(value: object) -> str:
    """Every value here is a setting, and never a reader's text."""
    return ("logreg." if isinstance(value, Blend) else "") + repr(value).replace("'", '"')
