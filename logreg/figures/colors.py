"""The palette, safe for colour-blind readers. Figures use the light colours; the browser swaps in the dark."""

DARK: dict[str, str] = {}


def _pair(light: str, dark: str) -> str:
    DARK[light] = dark
    return light


PAPER = _pair("#ffffff", "#0e1117")
INK = _pair("#22262e", "#eceef2")
SOFT = _pair("#5d6470", "#aab1bd")
GRID = _pair("#e7e9ed", "#262b35")
RULE = _pair("#aeb4be", "#565e6d")

MLE = _pair("#0067b1", "#5fb6f2")
OLS = _pair("#c94a00", "#ff9654")
BY_LOSS = {"mle": MLE, "ols": OLS}

CLASSES = (
    _pair("#8747ad", "#c99af0"),
    _pair("#00915f", "#3fd3a0"),
    _pair("#b58900", "#f0d050"),
    _pair("#cc3f7a", "#ff8fb8"),
    _pair("#56606e", "#b4bdca"),
)
SYMBOLS = ("circle", "triangle", "square", "diamond", "wedge")
CLASS_WASHES = (_pair("#dcc8ea", "#402c55"), _pair("#b9e4d3", "#14483a"))

VALLEY, RIDGE = _pair("#b4bdcc", "#535d70"), _pair("#fbfcfd", "#12161d")
BOWL = _pair("#4fa8a3", "#2a8f8a")  # positive definite
SADDLE = _pair("#e9ac1b", "#b98a1c")  # indefinite
DOME = _pair("#8c3a1f", "#e0776a")  # negative definite
FLAT = _pair("#b9bcc2", "#4a4f58")
BOWL_FAINT, SADDLE_FAINT = _pair("#e6f3f2", "#12282b"), _pair("#fdf4dc", "#2b2513")
SADDLE_VEIL = _pair("rgba(250,190,30,0.33)", "rgba(230,175,40,0.24)")
CLEAR = "rgba(0,0,0,0)"

# For each minimum, lowest first: the colour of a quick run to it, and of a slow one.
BASINS = (
    (_pair("#d5eeea", "#3aa59d"), _pair("#3f9a94", "#123b3c")),
    (_pair("#fbdfec", "#c96f9c"), _pair("#c76595", "#47203a")),
    (_pair("#f6efc4", "#b3a548"), _pair("#a8982e", "#3d3816")),
)
