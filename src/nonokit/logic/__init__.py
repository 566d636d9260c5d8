"""Reasoning as a person does: techniques, steps, grades, hints and typos."""
