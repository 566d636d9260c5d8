"""The web site: its builder, the Python that runs in the browser, and the app itself."""
