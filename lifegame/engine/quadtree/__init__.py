"""The store of nodes, and sets of cells as trees in it."""
