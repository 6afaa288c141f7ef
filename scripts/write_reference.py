"""Write docs/reference.md from the public names' signatures and docstrings: python -m scripts.write_reference"""

import inspect
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import muncoda
from muncoda.data import keywords
from muncoda.data.docstrings import DEFINITION

PATH = Path(__file__).parents[1] / "docs" / "reference.md"
_HEADER = """# Python reference

Every public name, from its own signature and docstring. `python -m scripts.write_reference` writes this page.
[Python](python.md) shows them in use, and [Settings](settings.md) explains the keywords that `**settings` takes.
"""


def public_members(kind: type) -> dict[str, Any]:
    """With the inherited ones, but for those that a class of another package documents."""
    ours = [base for base in reversed(kind.__mro__) if base.__module__.startswith("muncoda")]
    members = {name: member for base in ours for name, member in vars(base).items() if not name.startswith("_")}
    return {name: member for name, member in members.items() if callable(member) or isinstance(member, property)}


def reference() -> str:
    return "\n".join([_HEADER, *_sections(), _keywords()])


def _sections() -> Iterator[str]:
    for name in muncoda.__all__:
        public = getattr(muncoda, name)
        yield _entry("##", name, public)
        for member_name, member in public_members(public).items() if inspect.isclass(public) else ():
            yield _entry("###", f"{name}.{member_name}", member)


def _entry(level: str, name: str, public: Any) -> str:
    parts = [f"{level} {name}\n"]
    if callable(public) and not (inspect.isclass(public) and issubclass(public, Exception)):
        parts.append(f"```text\n{_signature(name.rpartition('.')[2], public)}\n```\n")
    lines: list[str] = []
    for line in (inspect.getdoc(public) or "").splitlines():
        if defined := DEFINITION.fullmatch(line):
            if lines[-1] and not lines[-1].startswith("- "):
                lines.append("")
            line = f"- **{defined[1]}**: {defined[2]}"
        lines.append(line)
    return "\n".join([*parts, *lines, ""])


def _signature(name: str, function: Any) -> str:
    """Annotations are shown as they are written, which is the same on every Python."""
    signature = inspect.signature(function)
    shown = signature.replace(parameters=[own for own in signature.parameters.values() if own.name != "self"])
    text = re.sub(r"""(: |-> )(['"])(.*?)\2""", r"\1\3", name + str(shown)).removesuffix(" -> None")
    return "\n".join(textwrap.wrap(text, 116, subsequent_indent="    ", break_long_words=False))


def _keywords() -> str:
    source = inspect.getsource(keywords)
    return f"## Types of arguments\n\n```text\n{source[source.index('PathLike: ') :]}```\n"


if __name__ == "__main__":
    PATH.write_text(reference(), encoding="utf-8")
