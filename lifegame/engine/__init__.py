"""Patterns, rules and grids, and the steppers that advance them."""
