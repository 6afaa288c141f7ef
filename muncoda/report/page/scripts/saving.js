// Pictures and their numbers as files.
import { h } from "./dom.js";
import { legendCodes, markOf } from "./pictures/colours.js";
import { plain, shortened, widest } from "./pictures/text.js";

function save(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Text is quoted, with an apostrophe before whatever a spreadsheet would take for a formula. */
function csvCell(value) {
  if (value == null || typeof value === "number") return value ?? "";
  const text = value.textContent ?? value;
  return `"${text.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'").replaceAll('"', '""')}"`;
}

export function saveTable(name, rows) {
  // Excel reads UTF-8 only after a byte order mark.
  save(`${name}.csv`, new Blob(["\ufeff", ...rows.map((row) => `${row.map(csvCell)}\r\n`)], { type: "text/csv" }));
}

/** Traces with no points, one for each entry of a legend. */
function legendTraces(colouring) {
  return legendCodes(colouring).map((code) => {
    const { color, symbol, level } = markOf(colouring, code);
    return { x: [null], y: [null], mode: "markers", marker: { color, symbol }, name: plain(shortened(level, 12, 260)) };
  });
}

/** On the page the legend is made of buttons. A saved picture gets Plotly's beside it, as much as fits. */
export async function savePicture(name, plot, format, colouring) {
  const { width, height, margin } = plot.layout;
  const entries = colouring ? legendTraces(colouring).slice(0, Math.floor(height / 20) - 2) : [];
  const room = entries.length && Math.min(widest([colouring.name, ...colouring.levels], 12), 260) + 70;
  const data = [...plot.data.map((trace) => ({ ...trace, showlegend: false })), ...entries];
  const title = { text: plain(colouring?.name ?? "") };
  const layout = {
    ...plot.layout,
    showlegend: room > 0,
    legend: { xref: "container", x: 1, xanchor: "right", itemsizing: "constant", title },
    margin: { ...margin, r: margin.r + room, autoexpand: false },
  };
  const size = { width: width + room, height, scale: format === "png" ? 2 : 1 };
  const image = await Plotly.toImage({ data, layout }, { format, ...size, imageDataOnly: true });
  const content = format === "svg" ? image : Uint8Array.from(atob(image), (byte) => byte.charCodeAt(0));
  save(`${name}.${format}`, new Blob([content], { type: format === "svg" ? "image/svg+xml" : "image/png" }));
}
