"""Kernels that make no arrays, and so need not count references to them. Counting can take half of a kernel's time."""

from typing import Any

from numba import njit

_OPTIONS: dict[str, Any] = {"nogil": True, "cache": True, "_nrt": False}
bare_kernel = njit(**_OPTIONS)
