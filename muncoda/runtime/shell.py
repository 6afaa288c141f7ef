"""Commands that we suggest, written so that the user's shell takes them as they stand."""

import re
import shlex
import sys


def quoted(word: str) -> str:
    """Windows' cmd knows no single quotes. Double quotes serve both it and PowerShell."""
    if sys.platform != "win32":
        return shlex.quote(word)
    if re.fullmatch(r"[\w./\\:=+-]+", word):
        return word
    escaped = re.sub(r'(\\+)(?="|$)', r"\1\1", word)  # a backslash before a quote would hide the quote
    return '"' + escaped.replace('"', '""') + '"'


def command_line(*words: str) -> str:
    return " ".join(map(quoted, words))
