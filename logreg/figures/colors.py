"""The palette, safe for colour-blind readers. Figures use the light colours; the browser swaps them."""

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
OLS = _pair("#bd4200", "#ff9654")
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
BOWL = _pair("#74c0bb", "#2a8f8a")  # positive definite
SADDLE = _pair("#efb937", "#a87e1c")  # indefinite
DOME = _pair("#c9797f", "#8f4652")  # negative definite
DOWNWARD = _pair("#a3162c", "#ff8794")  # what bends a loss down
FLAT = _pair("#b9bcc2", "#4a4f58")
BOWL_FAINT, SADDLE_FAINT = _pair("#e6f3f2", "#12282b"), _pair("#fdf4dc", "#2b2513")
SADDLE_VEIL = _pair("rgba(250,190,30,0.33)", "rgba(230,175,40,0.24)")
CLEAR = "rgba(0,0,0,0)"

# For each minimum, lowest first: the colour of a quick run to it, and of a slow one.
BASINS = (
    (_pair("#d5eeea", "#123b3c"), _pair("#58aca6", "#2f8c86")),
    (_pair("#fbdfec", "#47203a"), _pair("#d47fa9", "#a85882")),
    (_pair("#f6efc4", "#3d3816"), _pair("#b5a63f", "#948838")),
)
