"""Builds the static site and serves it, and writes the page that replays steps."""
