"""Everything in the window. The view draws from notices and posts requests; it decides nothing."""
