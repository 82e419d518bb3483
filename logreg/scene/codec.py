"""A scene as a file (JSON) or as a link (the same JSON, deflated, in URL-safe base64)."""

import base64
import json
import zlib
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from logreg.data.points import MAX_NAME, MAX_ROWS, Points
from logreg.limits import changed, get, rules, values_before
from logreg.numerics.checks import LARGEST
from logreg.scene import Scene
from logreg.scene.migrations import MIGRATIONS, Document
from logreg.text import InputError

VERSION = 2
MAX_LINK = 8000  # characters in the whole URL; the server refuses requests over 16 KiB
MAX_FILE = 100 * 2**20
MAX_LINK_ROWS = 20_000  # even all-alike rows take room, so that a link never unpacks into much work
_MAX_LINK_JSON = 2**20


def to_file(scene: Scene) -> bytes:
    """Everything, spelled out. An upload comes along only while it is the chosen data."""
    return _written(scene, rules(Scene))


def _written(scene: Scene, paths: Iterable[str]) -> bytes:
    upload = scene.upload if scene.data.source == "upload" else None
    settings = {path: get(scene, path) for path in paths}
    return _dump({"logreg": VERSION, "settings": settings, "upload": upload and _plain_upload(upload)})


def is_scene_file(content: bytes) -> bool:
    """Whether it is meant as one, even if it is damaged."""
    return b"{" in content[:100] and b'"logreg"' in content


def from_file(content: bytes, max_rows: int = MAX_ROWS) -> Scene:
    # Brackets are counted first because a list costs many times more memory than its two bytes.
    if len(content) > MAX_FILE or content.count(b",") > 3.1 * MAX_ROWS or content.count(b"[") > 10_000:
        raise InputError("error.too_large")
    try:
        document = json.loads(content)
        version = document["logreg"]
        if version > VERSION:
            raise InputError("error.newer")
        for old in range(version, VERSION):
            document = MIGRATIONS[old](document)
        scene = changed(Scene(), values_before(Scene) | document["settings"])
        upload = document["upload"]
        return replace(scene, upload=_checked_upload(upload, max_rows) if upload else None)
    except InputError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, OverflowError):
        raise InputError("error.damaged") from None


def to_token(scene: Scene) -> str:
    """It leaves out other lessons that nobody has touched, or each new lesson would lengthen every link."""
    touched = {
        scene.page_of(path) for path, value in values_before(Scene).items() if get(scene, path) != value
    }
    kept = {None, "lab", scene.page, *touched}
    return deflate(_written(scene, (path for path in rules(Scene) if scene.page_of(path) in kept)))


def from_token(token: str) -> Scene:
    return from_file(inflate(token), MAX_LINK_ROWS)


def deflate(content: bytes) -> str:
    return base64.urlsafe_b64encode(zlib.compress(content, 9)).decode().rstrip("=")


def inflate(token: str) -> bytes:
    inflater = zlib.decompressobj()
    try:
        content = inflater.decompress(base64.urlsafe_b64decode(token + "=="), _MAX_LINK_JSON)
    except (ValueError, zlib.error):
        raise InputError("error.damaged") from None
    if not inflater.eof:  # the stream's checksum, at its end, catches any edit
        raise InputError("error.too_large" if len(content) == _MAX_LINK_JSON else "error.damaged")
    return content


def to_link(scene: Scene, page_url: str) -> str | None:
    """None if the scene does not fit in a link."""
    if scene.data.source == "upload" and scene.upload and len(scene.upload.y) > MAX_LINK_ROWS:
        return None
    link = f"{page_url}?s={to_token(scene)}"
    return link if len(link) <= MAX_LINK and len(to_file(scene)) < _MAX_LINK_JSON else None


def _dump(document: Document) -> bytes:
    return json.dumps(document, separators=(",", ":"), ensure_ascii=False, allow_nan=False).encode()


def _plain_upload(upload: Points) -> Document:
    return {
        "features": upload.features,
        "classes": upload.classes,
        "dropped": upload.dropped,
        "columns": upload.X.T.tolist(),
        "labels": upload.y.tolist(),
    }


def _checked_upload(plain: Document, max_rows: int) -> Points:
    features, classes, dropped = tuple(plain["features"]), tuple(plain["classes"]), plain["dropped"]
    if len(plain["labels"]) > max_rows:
        raise InputError("error.too_large")
    X, y = np.array(plain["columns"], float).T.copy(), np.array(plain["labels"], float)
    names = features + classes
    "".join(names).encode()  # refuses anything but well-formed text
    sound = (
        (len(features), len(classes)) in ((1, 2), (2, 2))
        and max(map(len, names)) <= MAX_NAME
        and (y.ndim, X.shape) == (1, (len(y), len(features)))
        and (np.abs(X) <= LARGEST).all()
        and np.isin(y, (0, 1)).all()
        and dropped in range(MAX_ROWS + 1)
    )
    if not sound:
        raise InputError("error.setting", name="upload")
    return Points(X, y.astype(np.int8), features, classes, int(dropped))
