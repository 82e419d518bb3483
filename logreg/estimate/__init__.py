"""Estimates: `fit` and its result, when none exists, linear least squares, and repeated sampling."""
