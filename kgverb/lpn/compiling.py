"""Every call of torch.jit. It is deprecated, so all that it compiles also runs as it is."""

import io
import warnings
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import TypeVar

import torch

Module = TypeVar("Module", bound=torch.nn.Module)


def compile_module(module: Module) -> Module:
    """The module in TorchScript, or as it is under a torch that no longer has that."""
    if not _has_torchscript():
        return module
    with warnings.catch_warnings(action="ignore"):
        return torch.jit.script(module)


def without_warm_up() -> AbstractContextManager[None]:
    """Skips the profiling runs and the fuser, which cost more than they save on loops this small."""
    return torch.jit.optimized_execution(False) if _has_torchscript() else nullcontext()


def _has_torchscript() -> bool:
    return hasattr(getattr(torch, "jit", None), "script")


def serialise(module: torch.nn.Module, extra_files: Mapping[str, str]) -> bytes:
    """What ``torch.jit.load`` reads."""
    content = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.jit.save(torch.jit.script(module), content, dict(extra_files))
    return content.getvalue()
