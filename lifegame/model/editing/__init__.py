"""Changing cells: strokes, stamps, selections, the clipboard, new universes and rules."""
