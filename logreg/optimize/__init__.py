"""Walking downhill: the methods, the one loop that runs them, and the search for minima."""
