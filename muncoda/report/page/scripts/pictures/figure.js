// The frame of a picture: its title, how to read it, and its numbers and files. It redraws when its width changes.
import { cypherPanel } from "page/cypher.js";
import { button, h, hint } from "page/dom.js";
import { savePicture } from "page/pictures/files.js";
import { scaleKey } from "page/pictures/heatmap.js";
import { saveTable } from "page/saving.js";
import { plainRows, table } from "page/table.js";

/**
 * `draw(width, state)` returns an SVG element; `state` is an object that outlives a redrawing, for a zoom.
 * `rows()` are its numbers. `key` is { colouring, scale, lines } for a saved picture, and `query()` gives the same rows.
 * The element's `refresh()` draws it again.
 */
export function figure({ name, title, reading, draw, rows, key = {}, query, above, below }) {
  const [frame, panel, state] = [h("div.frame"), h("div.panel"), {}];
  let width = 0;
  const refresh = () => {
    const { scrollLeft, scrollTop } = frame;
    if (width) frame.replaceChildren(draw(width, state));
    frame.scrollTo(scrollLeft, scrollTop);
    frame.firstChild?.follow?.(frame);
  };
  frame.onscroll = () => frame.firstChild.follow?.(frame);
  // The ruler has the frame's width and no height, so that drawing cannot set it off again.
  const ruler = h("div");
  new ResizeObserver(() => {
    if (!ruler.clientWidth || ruler.clientWidth === width) return;
    width = ruler.clientWidth;
    refresh();
  }).observe(ruler);

  const opener = (text, content) => {
    const onclick = () => {
      const opens = element.ariaExpanded !== "true";
      for (const other of element.parentNode.querySelectorAll("[aria-expanded]")) other.ariaExpanded = "false";
      element.ariaExpanded = String(opens);
      panel.replaceChildren(opens ? h("div", content()) : "");
    };
    const element = button(text, onclick, { "aria-expanded": "false" });
    return element;
  };
  const saver = (format) =>
    button(format.toUpperCase(), () => {
      const picture = draw(Math.max(width, 700), { ...state, saving: true });
      return savePicture(name, format, picture, { title: heading.textContent, reading, ...key });
    });
  const tools = h(
    "div.tools",
    opener("Table", () => table(rows())),
    query && opener("Cypher", () => cypherPanel(query())),
    h("span", "Save"),
    saver("svg"),
    saver("png"),
    button("CSV", () => saveTable(name, plainRows(rows()))),
  );
  const heading = h("h2", title);
  const scale = key.scale && h("div.scale", scaleKey(key.scale));
  const element = h("figure.card", heading, hint(reading), above, scale, ruler, frame, below, tools, panel);
  return Object.assign(element, { refresh });
}
