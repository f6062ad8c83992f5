"""Where compiled kernels are kept between launches."""

import hashlib
import os
import tempfile
from functools import cache
from pathlib import Path

from lifegame.folders import cache_folder

_HERE = Path(__file__).parent


@cache
def kernel_folder() -> Path | None:
    """A writable folder for this version of the kernels, or None where there is none.

    Numba overlooks a change to a callee in another file, and whether bounds are checked, so the
    folder's name is a hash of all that.
    """
    digest = hashlib.sha256(os.environ.get("NUMBA_BOUNDSCHECK", "").encode())
    for source in [_HERE.parent / "layout.py", *sorted(_HERE.glob("*.py"))]:
        digest.update(source.read_bytes())
    folder = cache_folder() / f"kernels-{digest.hexdigest()[:16]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


def is_cached(module: str) -> bool:
    """Whether a module of kernels seems to have been compiled before."""
    folder = kernel_folder()
    return folder is not None and any(folder.glob(f"*/{module}.*.nbc"))
