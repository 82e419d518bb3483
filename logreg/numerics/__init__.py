"""Checks of input, eigenvalues, the normal tail and random numbers: tools that know no model."""
