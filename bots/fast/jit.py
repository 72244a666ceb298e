"""How this package is compiled: without the GIL, and cached on disk."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
import platformdirs
from numba.core import codegen, compiler

# One element of a structured array. Compiled code passes it as a bare pointer.
Record: TypeAlias = Any
Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
Function = TypeVar("Function", bound=Callable[..., Any])

# Compiled code allocates nothing, so it can do without reference counts (`_nrt`).
_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "error_model": "numpy",
    "_nrt": False,
    "no_cfunc_wrapper": True,
}


def cache_folder(package: Path) -> Path | None:
    """The first writable place, under a name that changes with any source that is compiled.

    Numba checks only a function's own file, and would keep code built from an edited callee.
    """
    folders = (package, package.with_name("pool"), package.with_name("training"))
    sources = b"".join(path.read_bytes() for each in folders for path in sorted(each.glob("*.py")))
    name = f"numba-{hashlib.sha256(sources).hexdigest()[:12]}"
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    usual = [package / "__pycache__", platformdirs.user_cache_path("blacklady")]
    for parent in [Path(chosen), *usual] if chosen else usual:
        try:
            (parent / name).mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=parent / name).close()
        except OSError:
            continue
        return parent / name
    return None


CACHE_FOLDER = cache_folder(Path(__file__).parent)


_Library: Any = codegen.JITCodeLibrary
_Compiler: Any = compiler.Compiler


class _LinkOnlyLibrary(_Library):  # type: ignore[misc]
    """Code that is only ever linked into a caller's, and is optimized and assembled there.

    Numba would do both again for each function on the way up, callees included.
    """

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_specific(self) -> None:
        self._finalized = True
        self._get_module_for_linking()  # which keeps a copy for the callers
        for function in self._final_module.functions:
            if not function.is_declaration:
                function.linkage = "available_externally"
        super()._finalize_specific()


class _InnerCompiler(_Compiler):  # type: ignore[misc]
    def compile_extra(self, func: Any) -> Any:
        self.state.library = _LinkOnlyLibrary(self.state.targetctx.codegen(), func.__qualname__)
        return super().compile_extra(func)


def inner(function: Function) -> Function:
    """Compile a function that only compiled code calls. Its callers' caches hold it."""
    options = _OPTIONS | {"no_cpython_wrapper": True, "pipeline_class": _InnerCompiler}
    return cast(Function, numba.njit(**options)(function))


def compiled(function: Function) -> Function:
    """Compile a function that Python calls."""
    settings: Any = numba.config
    before, settings.CACHE_DIR = settings.CACHE_DIR, str(CACHE_FOLDER)
    try:
        return cast(Function, numba.njit(cache=CACHE_FOLDER is not None, **_OPTIONS)(function))
    finally:
        settings.CACHE_DIR = before


def blank(layout: np.dtype[Any], count: int = 1) -> Array:
    """Zeroed records that start on a cache line, where vector loads are fastest."""
    raw = np.zeros(layout.itemsize * count + 64, np.uint8)
    return np.ndarray(count, layout, raw, -raw.ctypes.data % 64)
