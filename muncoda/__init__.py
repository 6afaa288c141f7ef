"""Compare documents as a multilayer network of word pairs, stored in Neo4j."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from muncoda.version import __version__ as __version__

if TYPE_CHECKING:
    from muncoda.data.corpus import Corpus
    from muncoda.errors import MuncodaError
    from muncoda.loader.source import read
    from muncoda.network import Network, build_network
    from muncoda.runtime.parallel import using
    from muncoda.transformer import NetworkVectorizer
    from muncoda.workspace import Workspace

__all__ = ["Corpus", "MuncodaError", "Network", "NetworkVectorizer", "Workspace", "build_network", "read", "using"]

# Imported on first use, so that `muncoda --help` and the table commands start quickly.
_MODULES = {
    "Corpus": "data.corpus",
    "MuncodaError": "errors",
    "Network": "network",
    "NetworkVectorizer": "transformer",
    "Workspace": "workspace",
    "build_network": "network",
    "read": "loader.source",
    "using": "runtime.parallel",
}


def _load(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'muncoda' has no attribute {name!r}")
    return getattr(import_module(f"muncoda.{_MODULES[name]}"), name)


if not TYPE_CHECKING:  # a type checker would take any name for valid
    __getattr__ = _load


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
