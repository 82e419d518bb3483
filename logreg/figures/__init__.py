"""Results in, panels out. Figures are plain Plotly dicts, which cost nothing to build during a drag."""
