"""Holds the pictures that come with nonokit."""
