"""Patterns, rules and grids, and the steppers that advance them.

The rest of the game uses the modules at this level, `pattern` above all. Behind them, `quadtree`
holds the cells, `steppers` advances them, and `kernels` has all the compiled code. `layout` says
how the data lies in memory, and is the place to start reading.
"""
