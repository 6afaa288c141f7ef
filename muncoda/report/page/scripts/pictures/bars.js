import { corpus } from "../data.js";
import { BARE, labelRoom, rowAxis, titled } from "./rows.js";
import { INK, lines, plain, widest } from "./text.js";

/** An item is { label, value, text }. It may have a `mark` of a colouring, a value to set `against` its own, or be `faint`. */
export function bars({ items, width, axis, most, onPick }) {
  const labels = items.map((item) => item.label);
  const [pixels, room] = [24 * items.length, labelRoom(labels, 0.48 * width)];
  const y = [...items.keys()];
  const ends = items.map((item) => Math.max(item.value, item.against ?? 0));
  const texts = items.map((item) => item.text);
  const marked = items.some((item) => item.mark);
  const color = items.map((item) => item.mark?.color ?? corpus.palette[0]);
  const bar = {
    type: "bar",
    orientation: "h",
    x: items.map((item) => item.value),
    y,
    width: marked ? 0.22 : 0.6,
    hoverinfo: "text",
    hovertext: items.map((item) => lines(item.label, item.text)),
    marker: { color, opacity: items.map((item) => (item.faint ? 0.3 : 0.8)) },
  };
  const beside = {
    x: items.map((item) => item.against),
    y,
    mode: "markers",
    hoverinfo: "skip",
    cliponaxis: false,
    marker: { symbol: "line-ns", size: 14, line: { color: INK, width: 2 } },
  };
  const figures = {
    x: ends,
    y,
    mode: marked ? "markers+text" : "text",
    text: texts.map((text) => `\u00a0\u00a0${plain(text)}`),
    hoverinfo: "skip",
    marker: { color, symbol: items.map((item) => item.mark?.symbol), size: 11 },
    textposition: "middle right",
    cliponaxis: false,
    textfont: { size: 11, color: "#52606d" },
  };
  const layout = {
    height: pixels + 28,
    hovermode: "y",
    margin: { l: room + 10, r: widest(texts, 11) + 22, t: 2, b: 26, pad: 5, autoexpand: false },
    xaxis: { ...BARE, range: [0, most ?? (Math.max(...ends) || 1)], showticklabels: false, title: titled(axis) },
    yaxis: rowAxis(labels, pixels, room),
  };
  return { traces: [bar, beside, figures], layout, onClick: onPick && ((point) => onPick(point.pointIndex)) };
}
