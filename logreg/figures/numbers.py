"""Numbers as readers see them."""

import math


def plain(value: float, digits: int = 3) -> str:
    """To `digits` significant figures, with a real minus sign, and a dash where there is no number."""
    if math.isnan(value):
        return "–"
    text = f"{value:.0f}" if 10**digits <= abs(value) < 1e7 else f"{value + 0.0:.{digits}g}"
    return text.replace("inf", "∞").replace("-", "−")


def percent(share: float) -> str:
    """Never rounds "some" to none, or "most" to all."""
    if math.isnan(share):
        return "–"
    text = f"{share:.0%}"
    return "<1%" if text == "0%" and share > 0 else ">99%" if text == "100%" and share < 1 else text


def tex(value: float, digits: int = 3) -> str:
    mantissa, _, exponent = f"{value + 0.0:.{digits}g}".replace("inf", r"\infty").partition("e")
    return rf"{mantissa}{{\times}}10^{{{int(exponent)}}}" if exponent else mantissa


def fixed(value: float, step: float) -> str:
    """With as many decimals as `step` has, as a slider shows its value."""
    decimals = len(f"{step:g}".partition(".")[2])
    return f"{round(value, decimals) + 0.0:.{decimals}f}".replace("-", "−")
