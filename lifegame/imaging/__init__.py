"""Themes, cells as pixels, and picture files. Nothing here needs a window."""
