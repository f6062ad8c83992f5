"""Every compiled kernel. Importing one of these modules compiles it, or loads it from the cache.

So the rest of the engine imports only this package, and `kernels.tiles.run(...)` imports
`tiles` at its first use. Kernels never allocate: when they run out of budget or of space they
say so and return, and their caller makes room.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lifegame.engine.kernels import hashlife, nodes, painting, soups, tiles, upkeep

__all__ = ["hashlife", "nodes", "painting", "soups", "tiles", "upkeep"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> ModuleType:
        if name not in __all__:
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")
