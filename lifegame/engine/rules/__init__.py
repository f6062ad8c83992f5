"""The spellings of rules, and the tables that they stand for."""
