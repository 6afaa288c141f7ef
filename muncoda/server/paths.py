"""Paths as Java can take them. On Windows it reads its arguments in the ANSI code page, which lacks most letters."""

import ctypes
import sys
from pathlib import Path

from muncoda.errors import ServerError

_ARGUMENT_ENCODING = "mbcs" if sys.platform == "win32" else None


def for_java(path: Path, remedy: str) -> Path:
    """The path, or its short (8.3) form where Java could not read the long one."""
    if _is_readable(path):
        return path
    short = _short_form(path)
    if not _is_readable(short):
        raise ServerError(
            f"Neo4j cannot use {path}: Java on Windows takes only the letters of the system's code page in a path."
            f" {remedy}, or turn on UTF-8 in Windows' region settings."
        )
    return short


def _is_readable(path: Path) -> bool:
    try:
        return _ARGUMENT_ENCODING is None or str(path).encode(_ARGUMENT_ENCODING).decode(_ARGUMENT_ENCODING) == str(
            path
        )
    except UnicodeError:
        return False


def _short_form(path: Path) -> Path:
    """The path itself on a disk that keeps no short names."""
    short = ctypes.create_unicode_buffer(32_768)
    if sys.platform == "win32":
        ctypes.windll.kernel32.GetShortPathNameW(str(path), short, len(short))
    return Path(short.value or path)
