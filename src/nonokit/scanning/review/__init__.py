"""Lets a person check a scan, answer its doubts, and correct whatever else was misread."""
