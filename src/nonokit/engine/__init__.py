"""Solving: the native core, the Python reference engine, and what drives them."""
