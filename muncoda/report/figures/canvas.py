"""The sheet that every figure is drawn on, and the colours of its groups."""

from __future__ import annotations

import io
import textwrap
import warnings
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.lines import Line2D

from muncoda.data.corpus import Value
from muncoda.data.names import FOUND_CLUSTER
from muncoda.errors import SettingsError
from muncoda.report.colours import MISSING, PALETTE
from muncoda.runtime.outputs import output_file

INK = "#222222"
MARKERS = "os^Dv"
MOST_GROUPS = 25  # in a legend; more numbers or dates than PALETTE has colours get a gradient
_FORMATS = {".svg": {"Date": None}, ".png": {}, ".pdf": {"CreationDate": None}}
_FONTS = ("DejaVu Sans", "Noto Sans CJK SC", "Noto Sans CJK JP", "Microsoft YaHei", "PingFang SC", "Arial Unicode MS")

# SVG keeps text as text, so the viewer's fonts draw what no font here has.
warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support", module="muncoda")


class Picture(Figure):
    """A matplotlib figure that shows itself in a notebook, and gives the same bytes each time that it is saved."""

    def save(self, path: str | Path) -> Path:
        """As SVG, PNG or PDF, by the extension."""
        path = Path(path).expanduser()
        if path.suffix.lower() not in _FORMATS:
            raise SettingsError(f"Cannot save a figure as {path.name}. End its name in {', '.join(_FORMATS)}.")
        with output_file(path) as partial:
            self._render(partial, path.suffix.lower())
        return path

    def _repr_png_(self) -> bytes:
        self._render(buffer := io.BytesIO(), ".png", dpi=100)
        return buffer.getvalue()

    def _render(self, target: Any, suffix: str, dpi: int = 150) -> None:
        quick: dict[str, Any] = {"pil_kwargs": {"compress_level": 3}} if suffix == ".png" else {}
        with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "muncoda"}):
            self.savefig(target, format=suffix[1:], dpi=dpi, metadata=_FORMATS[suffix], **quick)


@cache
def font(size: float, weight: str = "normal") -> FontProperties:
    installed = {entry.name for entry in fontManager.ttflist}
    return FontProperties(family=[name for name in _FONTS if name in installed], size=size, weight=weight)


def plain(size: float = 8, colour: str = INK, weight: str = "normal") -> dict[str, Any]:
    """Keywords for text that stays text, dollar signs and all."""
    return {"fontproperties": font(size, weight), "color": colour, "parse_math": False}


def short(name: str, most: int = 40) -> str:
    name = " ".join("".join(c if c.isprintable() else " " for c in name).split())
    return name if len(name) <= most else f"{name[: most // 2]}…{name[1 - most // 2 :]}"


def sheet(
    title: str, how: str, width: float, height: float, margins: Sequence[float] = (0.3, 0.3, 0.3)
) -> tuple[Picture, Axes]:
    """A titled figure that says how to read it. The axes' size and left, right and bottom margins are in inches."""
    left, right, bottom = margins
    across = left + width + right
    lines = textwrap.wrap(how, int(across * 15))
    top = 0.55 + 0.16 * len(lines)
    down = top + height + bottom
    picture = Picture((across, down), facecolor="white")
    picture.text(0.25 / across, 1 - 0.15 / down, short(title, 100), va="top", **plain(12, weight="bold"))
    picture.text(0.25 / across, 1 - 0.42 / down, "\n".join(lines), va="top", **plain(8, "#555555"))
    return picture, picture.add_axes((left / across, bottom / down, width / across, height / down))


class Groups(NamedTuple):
    colours: list[Any]  # by item
    markers: list[str]
    title: str
    legend: list[tuple[str, Any, str]]  # name, colour, marker

    @property
    def legend_width(self) -> float:
        return 0.7 + 0.068 * max(len(self.title), *(len(name) for name, _, _ in self.legend))

    def draw_legend(self, picture: Picture, axes: Axes) -> None:
        handles = [Line2D([], [], color=colour, marker=marker, linestyle="") for _, colour, marker in self.legend]
        corner = (1 - 0.1 / picture.get_figwidth(), axes.get_position().y1)
        legend = picture.legend(
            handles,
            [""] * len(handles),
            loc="upper right",
            bbox_to_anchor=corner,
            frameon=False,
            prop=font(8),
            alignment="left",
        )
        legend.set_title(self.title, font(8, "bold"))
        for text, name in zip(
            [legend.get_title(), *legend.get_texts()], [self.title, *(name for name, _, _ in self.legend)], strict=True
        ):
            text.set(text=name, parse_math=False)

    def scatter(self, axes: Axes, x: Any, y: Any, sizes: Any) -> None:
        for marker in dict.fromkeys(self.markers):
            own = [item for item, other in enumerate(self.markers) if other == marker]
            colours = [self.colours[item] for item in own]
            axes.scatter(x[own], y[own], sizes[own], colours, marker=marker, linewidths=0, zorder=3, clip_on=False)


def grouped(title: str, values: Sequence[Value | None]) -> Groups:
    """A colour for each value, and past the palette a shape too. Many numbers or dates get a gradient."""
    counts: Counter[Any] = Counter(value for value in values if value is not None)
    is_text = any(isinstance(value, str) for value in counts)
    order = sorted(counts, key=str if is_text else None)
    styles: dict[Any, tuple[Any, str]]
    if not is_text and title not in ("cluster", FOUND_CLUSTER) and len(order) > len(PALETTE):
        ramp = matplotlib.colormaps["viridis"]
        styles = {value: (ramp(0.9 * rank / (len(order) - 1)), "o") for rank, value in enumerate(order)}
        shown = [order[step * (len(order) - 1) // 5] for step in range(6)]
    else:
        largest = {value for value, _ in counts.most_common(MOST_GROUPS)}
        shown = [value for value in order if value in largest]
        styles = {value: (PALETTE[n % len(PALETTE)], MARKERS[n // len(PALETTE)]) for n, value in enumerate(shown)}
    legend = [(short(str(value), 44), *styles[value]) for value in shown]
    if any(value not in styles for value in values):
        legend.append(("other or none" if len(styles) < len(order) else "none", MISSING, "o"))
    colours, markers = zip(*(styles.get(value, (MISSING, "o")) for value in values), strict=True)
    return Groups(list(colours), list(markers), short(title, 32), legend)
