"""How numbers, blocks, colours and headings are spelt, in whatever format."""
