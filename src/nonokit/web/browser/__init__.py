"""The Python that runs in the browser, under Pyodide, and answers the calls of the app."""
