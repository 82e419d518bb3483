"""The dialogs. Each is a function that gives nodes, as a page does."""
