"""Numbers as readers see them."""

import math


def plain(value: float, digits: int = 3) -> str:
    """To `digits` significant figures, with a real minus sign, and a dash where there is no number."""
    if math.isnan(value):
        return "–"
    text = f"{value:.0f}" if 10**digits <= abs(value) < 1e7 else f"{value + 0.0:.{digits}g}"
    return text.replace("inf", "∞").replace("-", "−")


def percent(share: float, decimals: int = 0) -> str:
    """Never rounds "some" to none, or "most" to all."""
    if math.isnan(share):
        return "–"
    text, least = f"{share:.{decimals}%}", 0.01 / 10**decimals
    if share > 0 and text == f"{0:.{decimals}%}":
        return f"<{least:.{decimals}%}"
    return f">{1 - least:.{decimals}%}" if share < 1 and text == f"{1:.{decimals}%}" else text


def tex(value: float, digits: int = 3) -> str:
    mantissa, _, exponent = f"{value + 0.0:.{digits}g}".replace("inf", r"\infty").partition("e")
    return rf"{mantissa}{{\times}}10^{{{int(exponent)}}}" if exponent else mantissa


def fixed(value: float, step: float) -> str:
    """With as many decimals as `step` has, as a slider shows its value."""
    decimals = len(f"{step:g}".partition(".")[2])
    return f"{round(value, decimals) + 0.0:.{decimals}f}".replace("-", "−")
