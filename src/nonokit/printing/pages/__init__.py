"""Lays cards and drawings out on pages, as large as their places allow."""
