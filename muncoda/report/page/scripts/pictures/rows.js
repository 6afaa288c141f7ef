// What bars, heat maps and the tree have in common: a labelled row for each item.
// Rows stand at 0, 1, 2 ... and carry their names as tick text, so that a name such as 2019 is never read as a number.
import { corpus } from "../data.js";
import { markOf } from "./colours.js";
import { lines, plain, rowTicks, widest } from "./text.js";

export const BARE = { showgrid: false, zeroline: false, ticks: "", automargin: false, ticklabeloverflow: "allow" };

export const rowsHeight = (count) => (count > 155 ? 800 : count * Math.max(9, Math.min(26, Math.floor(800 / count))));
export const labelRoom = (labels, most) => Math.min(widest(labels, labels.length > 60 ? 10 : 12) + 1, most);
export const stripRoom = (labels, width) => labelRoom(labels, Math.min(170, 0.4 * width));
export const titled = (text) => ({ text: plain(text), font: { size: 12 }, standoff: 6 });

export function rowAxis(labels, pixels, room, reversed = true) {
  const range = reversed ? [labels.length - 0.5, -0.5] : [-0.5, labels.length - 0.5];
  return { ...BARE, range, ...rowTicks(labels, range, pixels, room) };
}

/** After a zoom, each of these axes names the rows that now fit. */
export const relabel = (axes) => (plot) => {
  const changes = Object.entries(axes).flatMap(([axis, [labels, pixels, room]]) =>
    Object.entries(rowTicks(labels, plot.layout[axis].range, pixels, room)).map(([key, v]) => [`${axis}.${key}`, v]),
  );
  Plotly.relayout(plot, Object.fromEntries(changes));
};

export const band = (row) => ({
  type: "rect",
  xref: "paper",
  x0: 0,
  x1: 1,
  y0: row - 0.5,
  y1: row + 0.5,
  line: { color: corpus.palette[1], width: 1.5 },
});

/** Each row's colour and shape, in a narrow strip on the second x axis. */
export function strip({ colouring, codes, faded }, labels, size) {
  const looks = codes.map((code) => markOf(colouring, code));
  const [color, symbol] = ["color", "symbol"].map((key) => looks.map((look) => look[key]));
  const thin = size < 5;
  const line = { color, width: thin ? 1 : 0 };
  const opacity = codes.map((code) => (faded?.(code) ? 0.08 : 1));
  return {
    x: codes.map(() => 0),
    y: [...codes.keys()],
    xaxis: "x2",
    mode: "markers",
    hoverinfo: "text",
    hovertext: looks.map((look, row) => lines(labels[row], look.level)),
    marker: { color, symbol: thin ? "line-ew" : symbol, size: thin ? 9 : Math.min(size, 10), line, opacity },
  };
}

/** The x axes and the row axis of a picture that has a strip between its labels and its body. */
export function withStrip(labels, width, pixels, margin, xaxis) {
  const room = stripRoom(labels, width);
  const edge = 16 / (width - room - 6 - margin.r);
  return {
    room,
    layout: {
      height: pixels + margin.t + margin.b,
      margin: { ...margin, l: room + 6, autoexpand: false },
      xaxis: { ...xaxis, domain: [edge, 1] },
      xaxis2: { domain: [0, edge], range: [-1, 1], visible: false, fixedrange: true },
      yaxis: { ...rowAxis(labels, pixels, room), anchor: "x2" },
    },
  };
}
