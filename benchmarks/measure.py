import time

import numpy as np
from scipy.special import softmax


def best_time(work, budget=1.5, clock=time.perf_counter):
    """The quickest of at least three runs, after one to warm up."""
    work()
    times = []
    while len(times) < 3 or sum(times) < budget:
        start = clock()
        work()
        times.append(clock() - start)
    return min(times)


def ms(seconds):
    return f"{1000 * seconds:,.{0 if seconds > 0.01 else 2}f} ms"


def row(work, own, peer_name, peer):
    return work, ms(own), f"{peer_name} {ms(peer)}", f"{peer / own:.1f}x"


def problem(rows, columns=2, classes=2):
    rng = np.random.default_rng(rows + columns)
    X = rng.normal(size=(rows, columns))
    scores = X @ rng.normal(scale=1.2 / np.sqrt(columns), size=(columns, classes))
    return X, (rng.random((rows, 1)) > softmax(scores, axis=1).cumsum(axis=1)[:, :-1]).sum(axis=1)
