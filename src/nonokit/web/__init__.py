"""The web site: what builds and serves it, its files, and the Python that runs inside it."""
