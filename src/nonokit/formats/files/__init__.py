"""Files as bytes: opening and decoding them, and saving them."""
