"""New puzzles made to order. `series` numbers them."""
