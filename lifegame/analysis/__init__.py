"""What a pattern is, what it is made of, and what becomes of it."""
