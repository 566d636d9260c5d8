"""Clues that are laid out in lines, in no named format. Start at `framing`.

Each module offers the ways to settle one question, such as where the lists part. Every combination
of their answers is a candidate for the arbiter.
"""
