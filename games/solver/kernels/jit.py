"""How the kernels are compiled, and where their machine code is kept."""

import hashlib
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core.cgutils import false_bit
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])


def cache_folder(sources: Path) -> Path | None:
    """Returns a writable folder for the code compiled from `sources`, or None if there is none.

    Numba misses changes to a callee in another file, so the name is a hash of them all.
    """
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(sources.glob("*.py"))))
    folder = platformdirs.user_cache_path("freecell") / "solver" / digest.hexdigest()[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


_CACHE = cache_folder(Path(__file__).parent)
if _CACHE:
    numba.config.CACHE_DIR = str(_CACHE)  # type: ignore[attr-defined]


def kernel(function: Function) -> Function:
    """Compiles a function that only other kernels call."""
    return _compile(function, no_cpython_wrapper=True, forceinline=True)


def entry_point(function: Function) -> Function:
    """Compiles a function that Python calls. Other threads keep running while it does."""
    return _compile(function, nogil=True, cache=bool(_CACHE))


def _compile(function: Function, **options: Any) -> Function:
    # Python owns every array, so the kernels can do without Numba's costly reference counting.
    options.update(_nrt=False, no_cfunc_wrapper=True, error_model="numpy")
    return cast(Function, numba.njit(function, **options))


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    """Returns a kernels' function on one 64-bit integer, which `emit` writes in LLVM."""

    def define(typing_context: Any, value: Any) -> Any:
        return numba.int64(numba.int64), lambda _, builder, __, values: emit(builder, values[0])

    return cast(Callable[[int], int], intrinsic(define))


count_bits = _instruction(lambda builder, bits: builder.ctpop(bits))
lowest_bit = _instruction(lambda builder, bits: builder.cttz(bits, false_bit))  # 64 for 0
