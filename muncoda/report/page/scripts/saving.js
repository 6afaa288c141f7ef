// Files for the reader to keep.
import { h } from "page/dom.js";

export function save(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Text gets an apostrophe before whatever a spreadsheet would take for a formula, as in report/spreadsheets.py. */
function csvCell(value) {
  if (value == null || typeof value === "number") return value ?? "";
  const text = String(value)
    .replace(/\r\n?/g, "\n")
    .replace(/^(?=[\t\n]|\s*[=+\-@])/, "'");
  return `"${text.replaceAll('"', '""')}"`;
}

export const csv = (rows) => rows.map((row) => `${row.map(csvCell)}\r\n`).join("");

/** Excel reads UTF-8 only after a byte order mark. */
export const saveTable = (name, rows) => save(`${name}.csv`, new Blob(["\ufeff", csv(rows)], { type: "text/csv" }));
