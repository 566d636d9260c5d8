"""The error that stops a benchmark."""


class BenchError(Exception):
    """A benchmark cannot be run. The message is one sentence for the user."""
