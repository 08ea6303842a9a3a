"""The one place that says how numba compiles and caches pathshift's kernels."""

import hashlib
import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, cast, overload

import numba
from llvmlite import binding
from numba.core.compiler_lock import global_compiler_lock

from pathshift.base.location import user_cache


@overload
def kernel[Function: Callable[..., Any]](function: Function, /) -> Function: ...
@overload
def kernel[Function: Callable[..., Any]](**options: Any) -> Callable[[Function], Function]: ...
def kernel(function: Callable[..., Any] | None = None, /, **options: Any) -> Any:
    """Compile a function on first use, to run without the GIL, and keep it for later jobs."""
    if function is None:
        return partial(kernel, **options)
    compiled = numba.njit(nogil=True, error_model="numpy", **options)(function)
    compile_or_load = compiled.compile

    def compile_with_cache(signature: object) -> Any:
        with global_compiler_lock:
            users_setting = numba.config.CACHE_DIR
            numba.config.CACHE_DIR = _cache_folder(function, signature)
            with suppress(RuntimeError):  # No folder is writable: each process compiles for itself.
                compiled.enable_caching()
            numba.config.CACHE_DIR = users_setting
            return compile_or_load(signature)

    compiled.compile = compile_with_cache
    return cast(Any, compiled)


def cache_path(code: Path, variant: str) -> Path:
    """Name the cache's entry for something that the modules in the folder `code` compute."""
    source = b"".join(module.read_bytes() for module in sorted(code.glob("*.py")))
    return Path(user_cache(), hashlib.sha256(variant.encode() + source).hexdigest()[:16])


def _cache_folder(function: Callable[..., Any], signature: object) -> str:
    """Give each variant of the machine code a folder of its own.

    Numba numbers the variants in one folder without a lock, so two jobs could swap theirs.
    """
    processor = binding.get_host_cpu_name() + binding.get_host_cpu_features().flatten()
    variant = f"{numba.__version__} {processor} {signature}"
    return str(cache_path(Path(inspect.getfile(function)).parent, variant))
