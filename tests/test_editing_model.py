"""Any sequence of edits, source changes, uploads, undo, redo and restarts agrees with a simple model.

The model knows each point by name, keeps whole copies for Undo, and gets its rows from the sources
themselves.
"""

from dataclasses import dataclass, replace

import numpy as np
import plotly.data
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from logreg.data.generators import generate
from logreg.data.settings import Data
from logreg.scene import Scene, codec
from logreg.scene.sharing import shareable
from tests.reader import Reader, table
from tests.support import quick

IRIS = plotly.data.iris()
FLOWERS, SPECIES = IRIS.iloc[:, :4].to_numpy().tolist(), (IRIS["species_id"] - 1).tolist()
TABLES = [table(seed, 12 + seed) for seed in range(3)]


@dataclass(frozen=True)
class Model:
    source: str = "clouds"
    size: int = 100
    far_count: int = 0
    seed: int = 1
    second_column: int = 3
    negative: int = 1
    steps: int = 300
    table: int | None = None
    dots: tuple = ()
    erased: frozenset = frozenset()

    def base(self):
        """Name -> (x₁, x₂, class)."""
        if self.source == "iris":
            kept = (i for i, kind in enumerate(SPECIES) if kind == 2 or self.negative in (kind, 3))
            return {i: (FLOWERS[i][0], FLOWERS[i][self.second_column], int(SPECIES[i] == 2)) for i in kept}
        if self.source == "upload":
            return dict(enumerate(map(tuple, np.loadtxt(TABLES[self.table].splitlines()[1:], delimiter=","))))
        if self.source == "blank":
            return {}
        points = generate(Data(size=self.size, far_count=self.far_count, seed=self.seed))
        names = [(self.seed, "near", i) for i in range(self.size)]
        names += [(self.seed, "far", i) for i in range(self.far_count)]
        return {name: (*x, y) for name, x, y in zip(names, points.X.tolist(), points.y, strict=True)}

    def rows(self):
        return sorted([*(row for name, row in self.base().items() if name not in self.erased), *self.dots])

    def fresh(self, source, table):
        return Model(source, steps=self.steps, table=table)


class Editing(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.reader = Reader(token=codec.to_token(Scene()))
        self.model, self.past, self.future = Model(), [], []

    def becomes(self, model, recorded=False):
        if recorded or model != self.model:
            self.past, self.future, self.model = [*self.past, self.model], [], model

    def change(self, **changes):
        self.reader.set({f"data.{name}": value for name, value in changes.items()})
        new = replace(self.model, **changes)
        if new.source == "iris" and new.dots and new != self.model:
            new = replace(new, dots=(), erased=frozenset())
        new = replace(new, erased=new.erased & new.base().keys())
        if (new.dots, new.erased) != (self.model.dots, self.model.erased):
            assert self.reader.notice == "notice.set_aside"
        self.becomes(new)

    @rule(x=st.integers(-3, 9), y=st.integers(-3, 9), label=st.integers(0, 1))
    def draw(self, x, y, label):
        self.reader.stroke(label, (x, y))
        self.becomes(replace(self.model, dots=(*self.model.dots, (x, y, label))))

    @precondition(lambda self: self.model.rows())
    @rule(number=st.integers(0, 200))
    def erase(self, number):
        rows = self.model.rows()
        place = rows[-1 - number % len(rows)][:2]  # the far points come first
        self.reader.stroke("erase", place)
        hit = {name for name, row in self.model.base().items() if row[:2] == place}
        dots = tuple(dot for dot in self.model.dots if dot[:2] != place)
        self.becomes(replace(self.model, erased=self.model.erased | hit, dots=dots))

    @precondition(lambda self: self.model.source == "clouds")
    @rule(size=st.sampled_from([10, 100, 200]), far_count=st.sampled_from([0, 3, 10]))
    def resize(self, size, far_count):
        self.change(size=size, far_count=far_count)

    @precondition(lambda self: self.model.source == "clouds")
    @rule(seed=st.integers(1, 2))
    def reseed(self, seed):
        self.change(seed=seed)

    @precondition(lambda self: self.model.source == "iris")
    @rule(column=st.integers(1, 3), negative=st.sampled_from([0, 1, 3]))
    def choose_flowers(self, column, negative):
        self.change(second_column=column, negative=negative)

    @rule(values=st.lists(st.sampled_from([10, 300, 500]), min_size=1, max_size=3))
    def drag_a_slider(self, values):
        for number, steps in enumerate(values):
            self.reader.act("set", changes={"run.steps": steps}, continues=number > 0)
        self.becomes(replace(self.model, steps=values[-1]))

    @rule(source=st.sampled_from(["clouds", "iris", "blank", "upload"]))
    def choose_source(self, source):
        if source != "upload" or self.model.table is not None:
            self.reader.source(source)
            self.becomes(self.model.fresh(source, self.model.table))

    @rule(number=st.integers(0, len(TABLES) - 1))
    def upload(self, number):
        self.reader.upload(TABLES[number])
        self.becomes(self.model.fresh("upload", number), recorded=True)

    @rule()
    def undo(self):
        self.reader.act("undo")
        if self.past:
            self.future.append(self.model)
            self.model = self.past.pop()

    @rule()
    def redo(self):
        self.reader.act("redo")
        if self.future:
            self.past.append(self.model)
            self.model = self.future.pop()

    @rule()
    def restart(self):
        self.reader.restart()

    @invariant()
    def agrees(self):
        assert self.reader.rows == self.model.rows()
        assert self.reader.scene.run.steps == self.model.steps
        assert self.reader.session.visit().undoable("data") == (bool(self.past), bool(self.future))
        assert Reader(token=codec.to_token(shareable(self.reader.scene))).rows == self.model.rows()


TestEditing = Editing.TestCase
TestEditing.settings = settings(quick, max_examples=60, stateful_step_count=30)
