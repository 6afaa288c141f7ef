// A table that sorts by any column and has no limit: rows are added as the reader scrolls.
import { button, h, own, percent, score, whole } from "page/dom.js";
import { saveTable } from "page/saving.js";

const CELLS_AT_ONCE = 1500;
const SHORT = 20; // rows that are shown without scrolling
const ORDER = new Intl.Collator("en", { numeric: true });

class Cell {
  constructor(value, shown) {
    Object.assign(this, { value, shown });
  }
}

/** A cell that sorts and is saved by `value`, and shows `shown`. */
export const cell = (value, shown) => new Cell(value, shown);
export const shareCell = (share) => cell(share, percent(share));
/** A number beside a bar of its size. */
export const barCell = (value, most, shown) =>
  cell(value, h("span.bar", { style: `--size: ${(100 * value) / (most || 1)}%` }, h("span", shown)));

const plainValue = (content) => (content instanceof Cell ? content.value : (content?.textContent ?? content));
export const plainRows = (rows) => rows.map((row) => row.map(plainValue));

function compared(a, b, direction) {
  if (a == null || b == null) return (a == null) - (b == null);
  return direction * (typeof a === "number" && typeof b === "number" ? a - b : ORDER.compare(a, b));
}

/** The column names are the first row. A cell is a number, text, an element or a `cell`. `name` offers a CSV. */
export function table([columns, ...rows], { name, tools } = {}) {
  const numeric = columns.map((_, at) => rows.some((row) => typeof plainValue(row[at]) === "number"));
  const decimal = columns.map((_, at) => rows.some((row) => typeof row[at] === "number" && row[at] % 1));
  const shown = (content, at) => {
    if (content instanceof Cell) return content.shown;
    if (typeof content === "number") return decimal[at] ? score(content) : whole(content);
    return typeof content === "string" ? own(content) : (content ?? "–");
  };
  const line = (row) =>
    h(
      "tr",
      row.map((content, at) => h(numeric[at] ? "td.number" : "td", shown(content, at))),
    );
  const body = h("tbody");
  const grow = () => {
    const start = body.children.length;
    body.append(...rows.slice(start, start + Math.max(30, CELLS_AT_ONCE / columns.length)).map(line));
  };
  const sort = (at) => {
    const before = heads[at].ariaSort ?? (numeric[at] ? "ascending" : "descending");
    for (const head of heads) head.ariaSort = null;
    heads[at].ariaSort = before === "ascending" ? "descending" : "ascending";
    rows.sort((a, b) => compared(plainValue(a[at]), plainValue(b[at]), before === "ascending" ? -1 : 1));
    body.replaceChildren();
    grow();
    scroll.scrollTop = 0;
  };
  const heads = columns.map((column, at) =>
    h(
      numeric[at] ? "th.number" : "th",
      { scope: "col" },
      button(own(column), () => sort(at)),
    ),
  );
  const onscroll = () => scroll.scrollTop + 2 * scroll.clientHeight > scroll.scrollHeight && grow();
  const scroll = h(
    rows.length > SHORT ? "div.scroll" : "div.scroll.short",
    { tabindex: 0, onscroll },
    h("table", h("thead", h("tr", heads)), body),
  );
  grow();
  const save = () => saveTable(name, plainRows([columns, ...rows]));
  return h("div.table", scroll, name && h("div.tools", h("span", "Save"), button("CSV", save)), tools);
}
