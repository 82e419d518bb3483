"""The palette, safe for colour-blind readers. Figures use the light colours; the browser swaps them."""

import numpy as np

DARK: dict[str, str] = {}


def _pair(light: str, dark: str) -> str:
    DARK[light] = dark
    return light


def _ramp(first: tuple[float, ...], last: tuple[float, ...], count: int) -> list[str]:
    """Colours that look evenly spaced, between two given in Oklab (Ottosson, 2020)."""
    to_cones = [[1, 0.39634, 0.21580], [1, -0.10556, -0.06385], [1, -0.08948, -1.29149]]
    to_light = [[4.07674, -3.30771, 0.23097], [-1.26844, 2.60976, -0.34132], [-0.00420, -0.70342, 1.70761]]
    light = ((np.linspace(first, last, count) @ np.transpose(to_cones)) ** 3 @ np.transpose(to_light)).clip(
        0, 1
    )
    srgb = np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
    return [f"#{bytes(color).hex()}" for color in np.round(255 * srgb).astype(np.uint8)]


PAPER = _pair("#ffffff", "#0e1117")
INK = _pair("#22262e", "#eceef2")
SOFT = _pair("#5d6470", "#aab1bd")
GRID = _pair("#e7e9ed", "#262b35")
RULE = _pair("#aeb4be", "#565e6d")

MLE = _pair("#0067b1", "#5fb6f2")
OLS = _pair("#bd4200", "#ff9654")
BY_LOSS = {"mle": MLE, "ols": OLS}

CLASSES = (
    _pair("#8747ad", "#c99af0"),
    _pair("#00915f", "#3fd3a0"),
    _pair("#b58900", "#f0d050"),
    _pair("#0f9bb0", "#5fdcef"),
    _pair("#56606e", "#b4bdca"),
)
SYMBOLS = ("circle", "triangle", "square", "diamond", "wedge")

# The heights of a loss, lowest first. In both themes the valley is the darkest.
HEIGHTS = tuple(
    map(
        _pair,
        _ramp((0.60, -0.030, -0.058), (0.965, -0.003, 0.002), 12),
        _ramp((0.17, -0.006, -0.040), (0.53, -0.014, -0.026), 12),
    )
)
CONTOUR = _pair("rgba(30,50,80,0.35)", "rgba(220,230,245,0.3)")

DOWNWARD = _pair("#c81d62", "#ff8fba")  # whatever bends down
# How strongly a loss bends, weakest first.
BENDS_UP = tuple(
    map(
        _pair,
        _ramp((0.965, -0.006, -0.008), (0.70, -0.028, -0.050), 6),
        _ramp((0.25, -0.006, -0.020), (0.52, -0.025, -0.050), 6),
    )
)
BENDS_DOWN = tuple(
    map(
        _pair,
        _ramp((0.95, 0.024, -0.002), (0.72, 0.150, 0.000), 6),
        _ramp((0.27, 0.040, 0.000), (0.52, 0.150, 0.000), 6),
    )
)
FLAT = _pair("#c9c7c1", "#4d4b47")
CLEAR = "rgba(0,0,0,0)"

# For each minimum, lowest first: the colour of a quick run to it, and of a slow one.
BASINS = (
    (_pair("#d5eeea", "#123b3c"), _pair("#58aca6", "#2f8c86")),
    (_pair("#f9efc6", "#3d3816"), _pair("#cdb040", "#948838")),
    (_pair("#e8dfd8", "#372e28"), _pair("#a08976", "#86705f")),
)
