// The frame around every picture: its title, how to read it, and the ways to take it away.
import { cypherPanel } from "../cypher.js";
import { h, hint, table, whole } from "../dom.js";
import { savePicture, saveTable } from "../saving.js";
import { FONT, INK } from "./text.js";

const SHOWN = { rows: 200, columns: 30 };
const painters = new WeakMap();

const LAYOUT = {
  font: { family: FONT, size: 12, color: INK },
  hoverlabel: { bgcolor: "white", bordercolor: "#9aa5b1", align: "left", font: { family: FONT, color: INK } },
  hovermode: "closest",
  showlegend: false,
};

/** A picture is { traces, layout }, and may have onClick(point), onZoom(plot), and marks(chosen) giving shapes. */
async function paint(plot, draw) {
  const width = plot.parentElement.clientWidth;
  const { traces, layout, onClick, onZoom, marks } = draw(width);
  const zoomable = Boolean(onZoom);
  // A finger on a picture has to scroll the page.
  const dragmode = zoomable && matchMedia("(pointer: fine)").matches ? "zoom" : false;
  const config = {
    displaylogo: false,
    displayModeBar: zoomable && "hover",
    modeBarButtons: [["zoom2d", "pan2d", "zoomIn2d", "zoomOut2d", "resetScale2d"]],
    doubleClick: "reset",
    showTips: false,
  };
  plot.style.setProperty("--width", width);
  plot.style.setProperty("--height", layout.height);
  await Plotly.newPlot(plot, traces, { ...LAYOUT, dragmode, width, ...layout, shapes: marks?.() ?? [] }, config);
  plot.marks = marks;
  if (onClick) plot.on("plotly_click", (event) => onClick(event.points[0]));
  if (zoomable) plot.on("plotly_relayout", (change) => /range/.test(Object.keys(change)) && onZoom(plot));
}

/** Draws the pictures under an element from the top down, letting the browser show each before the next. */
export async function paintAll(root) {
  for (const plot of root.querySelectorAll(".plot")) {
    if (!plot.isConnected) return;
    await painters.get(plot)();
    await new Promise((resume) => setTimeout(resume));
  }
}

export function remark(root) {
  for (const plot of root.querySelectorAll(".plot")) if (plot.marks) Plotly.relayout(plot, { shapes: plot.marks() });
}

export function release(root) {
  for (const plot of root.querySelectorAll(".plot")) Plotly.purge(plot);
}

function numbersPanel(rows) {
  const cut = rows.length > SHOWN.rows + 1 || rows[0].length > SHOWN.columns;
  return [
    table(rows.slice(0, SHOWN.rows + 1).map((row) => row.slice(0, SHOWN.columns))),
    cut &&
      hint(`This is the start. The CSV has all ${whole(rows.length - 1)} rows and ${whole(rows[0].length)} columns.`),
  ];
}

/**
 * `draw(width)` gives the picture, `rows()` its numbers under a row of column names, and `query()` its Cypher.
 * `name` is for the saved files, and `above` and `below` stand beside the picture on the page only.
 */
export function figure({ name, title, reading, draw, rows, query, colouring, above, below }) {
  const plot = h("div.plot", { role: "group", "aria-label": "Picture. The Table button gives its numbers." });
  painters.set(plot, () => paint(plot, draw));
  const panel = h("div.panel");
  const tool = (label, onclick, more) => h("button", { type: "button", onclick, ...more }, label);
  const toggle = (label, body) => {
    const onclick = () => {
      const open = button.ariaExpanded === "false";
      for (const other of toggles) other.ariaExpanded = String(open && other === button);
      panel.replaceChildren(open ? h("div", body()) : "");
    };
    const button = tool(label, onclick, { "aria-expanded": "false" });
    return button;
  };
  const toggles = [toggle("Table", () => numbersPanel(rows())), toggle("Cypher", () => cypherPanel(query()))];
  const saver = (format) => tool(format.toUpperCase(), () => savePicture(name, plot, format, colouring));
  const savers = [saver("svg"), saver("png"), tool("CSV", () => saveTable(name, rows()))];
  return h(
    "figure.card",
    { "data-name": name },
    h("figcaption", h("h2", title), hint(reading)),
    above,
    h("div.frame", plot),
    below,
    h("div.tools", h("span", "Show"), toggles, h("span", "Save"), savers),
    panel,
  );
}
