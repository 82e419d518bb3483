"""Where the app's points come from: generators, real data sets and the brush."""
