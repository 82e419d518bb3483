"""What becomes of the reader's edits when the settings below them change.

An edit stays with what it was made on. An erasure belongs to one flower, penguin or random draw, in
whichever row that now is. A dot belongs to the axes and classes on which it was drawn.
"""

from collections.abc import Hashable
from typing import TypeVar

from logreg.data.real import real_rows
from logreg.data.settings import GENERATED, REAL, Clouds, Data, Drawing

Source = TypeVar("Source", Data, Clouds)


def carried(old: Source, new: Source) -> Drawing:
    """The edits of `old` that mean the same on top of `new`."""
    drawing = old.drawing
    if drawing.dots and _plane(old) != _plane(new):
        return Drawing()  # the erasures go too, because a moved point is a dot and an erasure
    if not drawing.erased or new.source == old.source == "upload":
        return drawing
    old_identities = _identities(old)
    erased = {old_identities[row] for row in drawing.erased if row < len(old_identities)}
    rows = (row for row, identity in enumerate(_identities(new)) if identity in erased)
    return Drawing(drawing.dots, tuple(rows))


def _plane(settings: Data | Clouds) -> Hashable:
    """What a dot's coordinates and class stand for."""
    if isinstance(settings, Data) and settings.source in REAL:
        columns = settings.first_column, settings.second_column
        return settings.source, columns, settings.positive, settings.negative
    return "upload" if settings.source == "upload" else "generated"


def _identities(settings: Data | Clouds) -> list[Hashable]:
    """For each row, a name that stays the same for as long as it is the same point."""
    source, seed = settings.source, settings.seed
    if isinstance(settings, Clouds):
        return [(seed, settings.count, row) for row in range(settings.size)]
    if source in REAL:
        return [(source, row) for row in real_rows(settings).tolist()]
    if source in GENERATED:
        # The balance decides to which class, and so to which cloud, each draw belongs.
        near = [(source, seed, settings.balance, row) for row in range(settings.size)]
        return [*near, *(("far", seed, row) for row in range(settings.far_count))]
    return []
