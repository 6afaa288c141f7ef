import { percent } from "../dom.js";
import { relabel, rowsHeight, strip, titled, withStrip } from "./rows.js";
import { FAINT, INK } from "./text.js";

/** A merge is [row, height, row, height] of its two branches, then its own height and its support. */
export function tree({ rows, merges, width, onPick, marks }) {
  const pixels = rowsHeight(rows.labels.length);
  const top = Math.max(...merges.map((merge) => merge[4])) || 1;
  // The twigs of a large tree would be a solid block, so they are cut short.
  const start = merges.length > 200 ? merges[Math.floor(merges.length / 20)][4] : 0;
  const xaxis = { range: [0.95 * start, 1.04 * top], gridcolor: FAINT, zeroline: false, fixedrange: true, nticks: 5 };
  const { room, layout } = withStrip(rows.labels, width, pixels, { t: 6, r: 8, b: 58 }, xaxis);
  Object.assign(layout.xaxis, { title: titled("distance"), tickfont: { size: 10 } });
  const branches = {
    x: merges.flatMap(([, first, , second, height]) => [first, height, height, second, null]),
    y: merges.flatMap(([first, , second]) => [first, first, second, second, null]),
    mode: "lines",
    line: { color: "#52606d", width: merges.length > 200 ? 0.5 : 1.1 },
    hoverinfo: "skip",
  };
  const tested = merges.filter((merge) => merge[5] != null);
  const support = {
    x: tested.map((merge) => merge[4]),
    y: tested.map((merge) => (merge[0] + merge[2]) / 2),
    mode: "markers",
    hoverinfo: "text",
    hovertext: tested.map((merge) => `support ${percent(merge[5])}`),
    marker: {
      size: merges.length > 200 ? 3 : 7,
      cmin: 0,
      cmax: 1,
      line: { color: INK, width: 0.8 },
      color: tested.map((merge) => merge[5]),
      colorscale: [
        [0, "white"],
        [1, INK],
      ],
    },
  };
  return {
    traces: [strip(rows, rows.labels, pixels / rows.labels.length - 1), branches, support],
    layout,
    marks,
    onClick: (point) => point.curveNumber === 0 && onPick(point.y),
    onZoom: relabel({ yaxis: [rows.labels, pixels, room] }),
  };
}
