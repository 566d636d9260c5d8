"""A book's cover: its back, spine and front, on one page of a PDF."""
