"""`python run.py bench` runs them all; name some to run only those."""

import importlib
import sys

GROUPS = {
    "core": ("landscape", "fit", "after_peer", "steps", "simulate", "basins", "scaling"),
    "tables": ("reading", "reading_memory"),
    "notebook": ("notebook",),
    "browser": ("slider", "playback", "dragging", "controls"),
    "startup": ("visits", "largest_upload"),
    "classroom": ("classroom",),
}
names = [name for group in GROUPS.values() for name in group]
chosen = [name for word in sys.argv[1:] for name in GROUPS.get(word, [word])] or names
if unknown := set(chosen) - set(names):
    sys.exit(f"Unknown: {', '.join(unknown)}. Choose from {', '.join([*GROUPS, *names])}.")
for module, group in GROUPS.items():
    for name in group:
        if name in chosen:
            print(f"\n{name}", flush=True)
            for cells in getattr(importlib.import_module(f"benchmarks.{module}"), name)():
                print("| " + " | ".join(cells) + " |", flush=True)
