"""The lessons' live figures and their words, one module for each page. The pages put them in order."""
