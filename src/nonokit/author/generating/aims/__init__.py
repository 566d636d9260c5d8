"""What an order may aim at besides a grade: a technique to practise, and minutes to take."""
