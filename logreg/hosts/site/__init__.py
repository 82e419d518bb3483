"""The static site: the same Python under Pyodide, in the reader's browser.

`build` makes the folder. `bridge` answers requests in the web worker, and `assets` holds the page around it.
"""
