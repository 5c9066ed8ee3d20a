"""Every call of torch.jit. It is deprecated, so all that it compiles also runs as it is."""

import io
import threading
import warnings
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import TypeVar, cast

import torch

from kgverb.errors import InputError

Module = TypeVar("Module", bound=torch.nn.Module)

_COMPILER = threading.Lock()  # it keeps global state


def compile_module(module: Module) -> Module:
    """The module in TorchScript, or as it is under a torch that no longer has that."""
    if not _has_torchscript():
        return module
    with _COMPILER, warnings.catch_warnings(action="ignore"):
        return cast(Module, torch.jit.script(module))


def without_warm_up() -> AbstractContextManager[None]:
    """Skips the profiling runs and the fuser, which cost more than they save on loops this small."""
    return torch.jit.optimized_execution(False) if _has_torchscript() else nullcontext()


def _has_torchscript() -> bool:
    return hasattr(getattr(torch, "jit", None), "script")


def serialise(module: torch.nn.Module, extra_files: Mapping[str, str]) -> bytes:
    """What ``torch.jit.load`` reads."""
    if not _has_torchscript():
        raise InputError(f"torch {torch.__version__} has no TorchScript: export with an older one")
    content, compiled = io.BytesIO(), compile_module(module)
    with warnings.catch_warnings(action="ignore"):
        torch.jit.save(compiled, content, dict(extra_files))
    return content.getvalue()
