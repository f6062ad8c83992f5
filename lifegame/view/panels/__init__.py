"""The bars around the board, and the cards that float over it."""
