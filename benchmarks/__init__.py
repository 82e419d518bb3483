"""Each benchmark measures logreg beside a peer in one run, after checking that both give the same answer."""
