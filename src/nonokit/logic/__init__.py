"""Reasoning as a person does: techniques, steps, grades and hints."""
