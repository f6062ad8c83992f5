"""The controllers: they turn the clock, the keyboard and the mouse into events."""
