"""Making puzzles: the gate, pictures, repair and generation."""
