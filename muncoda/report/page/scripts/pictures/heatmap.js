import { labelRoom, relabel, rowAxis, rowsHeight, strip, stripRoom, titled, withStrip } from "./rows.js";
import { lines, widest } from "./text.js";

const BLUES = ["#f7fbff", "#c6dbef", "#6baed6", "#2171b5", "#08306b"];

/** `rows` is { labels, colouring, codes, faded }; `describe(row, column)` words a cell. */
export function heatMap({ rows, columns, values, range, width, scale, describe, onPick, marks }) {
  const pixels = rowsHeight(rows.labels.length);
  const headroom = labelRoom(columns, 220);
  const across = width - stripRoom(rows.labels, width) - 24;
  const words = columns.map((column) => column.split(/(?<=,) /));
  // Names stand upright above their columns, a word to a line, when every word fits; otherwise sideways.
  const upright = words.every((own) => own.length <= 4) && widest(words.flat(), 11) + 4 < across / columns.length;
  const top = upright ? 15 * Math.max(...words.map((own) => own.length)) : headroom;
  const { room, layout } = withStrip(rows.labels, width, pixels, { t: top + 8, r: 2, b: 58 }, { side: "top" });
  const heads = { ticktext: words.map((own) => lines(...own)), tickfont: { size: 11 }, tickangle: 0, fixedrange: true };
  Object.assign(layout.xaxis, rowAxis(columns, across, headroom, false), upright ? heads : { tickangle: -90 });
  const few = values.length * columns.length <= 40_000;
  const cells = {
    type: "heatmap",
    z: values,
    zmin: range[0],
    zmax: range[1],
    hoverongaps: false,
    colorscale: BLUES.map((colour, step) => [step / (BLUES.length - 1), colour]),
    colorbar: {
      orientation: "h",
      thickness: 8,
      lenmode: "pixels",
      len: Math.min(300, across),
      outlinewidth: 0,
      x: 1,
      xanchor: "right",
      y: 0,
      yanchor: "top",
      xpad: 0,
      ypad: 6,
      nticks: 4,
      tickfont: { size: 10 },
      title: { ...titled(scale), side: "bottom" },
    },
    hoverinfo: few ? "text" : "z",
    hovertext: few ? values.map((cells, row) => cells.map((_, column) => describe(row, column))) : undefined,
  };
  return {
    traces: [cells, strip(rows, rows.labels, pixels / rows.labels.length - 1)],
    layout,
    marks,
    onClick: (point) => onPick(point.y, point.curveNumber === 0 ? point.x : null),
    onZoom: relabel({ yaxis: [rows.labels, pixels, room], ...(!upright && { xaxis: [columns, across, headroom] }) }),
  };
}
