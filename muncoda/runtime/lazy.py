"""Modules that annotations name, and that are too slow to import for that alone."""

from importlib import import_module
from typing import Any


class LazyModule:
    """Imports the module when one of its names is first asked for, as `typing.get_type_hints` does."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        return getattr(import_module(self._name), attribute)
