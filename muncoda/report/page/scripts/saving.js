// Pictures and their numbers as files.
import { h } from "./dom.js";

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

/** On the page the legend is made of buttons; a saved picture gets Plotly's, beside it. */
export async function savePicture(name, plot, format, legendWidth) {
  const { width, height, margin } = plot.layout;
  const layout = {
    ...plot.layout,
    showlegend: legendWidth > 0,
    legend: { xref: "container", x: 1, xanchor: "right", itemsizing: "constant" },
    margin: { ...margin, r: margin.r + legendWidth },
  };
  const size = { width: width + legendWidth, height, scale: format === "png" ? 2 : 1 };
  const image = await Plotly.toImage({ data: plot.data, layout }, { format, ...size, imageDataOnly: true });
  const content = format === "svg" ? image : Uint8Array.from(atob(image), (byte) => byte.charCodeAt(0));
  save(`${name}.${format}`, new Blob([content], { type: format === "svg" ? "image/svg+xml" : "image/png" }));
}
