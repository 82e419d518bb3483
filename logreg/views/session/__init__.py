"""One reader's work: its history, its memory in the browser, and the events that change it."""
