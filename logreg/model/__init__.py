"""The model: link functions, the losses, and their sums over the points."""
