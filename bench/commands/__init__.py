"""One benchmark a file, found by its name: `startup.py` is `python -m bench startup`.

A file has a docstring, whose first line is its summary, `add_arguments(parser)`, and
`run(arguments)`, which returns the exit code. Nothing else needs to know about it.
"""
