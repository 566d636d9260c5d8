"""The formats themselves, a module for each. `formats.registry` lists them."""
