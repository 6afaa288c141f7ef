// A matrix of colours. Names keep their size: a large matrix scrolls under them, or is drawn whole without them.
import { h, s } from "page/dom.js";
import { along, BLUES, marker } from "page/pictures/colours.js";
import { ACCENT, INK, SOFT, sheet, shortened, svgText, target, widest } from "page/pictures/text.js";

export const [ROW, NAME_SIZE] = [14, 11];
const [MARK_ROOM, SCROLL_BAR] = [16, 16];
const SHADES = Array.from({ length: 256 }, (_, step) => along(BLUES, step / 255));
const tip = h("div.tip", { role: "status" });
document.body.append(tip);
addEventListener("popstate", () => tip.replaceChildren());

/** A scale is { label, low, high, format, root }. With `root`, small values are told apart too. */
function shadeOf({ low, high, root }, value) {
  const share = Math.max(0, Math.min(1, (value - low) / (high - low || 1)));
  return SHADES[Math.round(255 * (root ? Math.sqrt(share) : share))];
}

export function scaleKey(scale) {
  const { label, low, high, format, root, open } = scale;
  const valueAt = (share) => low + (high - low) * (root ? share ** 2 : share);
  const step = (_, at) =>
    s("rect", { x: 4 * at, y: 2, width: 4.5, height: 10, fill: `rgb(${shadeOf(scale, valueAt(at / 49))})` });
  const tick = (share, anchor) => {
    const text = format(valueAt(share)) + (open && share === 1 ? "+" : "");
    return svgText(text, 200 * share, 26, 11, { fill: SOFT, "text-anchor": anchor });
  };
  const width = 212 + widest([label], 11);
  return sheet(
    width,
    32,
    Array.from({ length: 50 }, step),
    tick(0, "start"),
    tick(0.5, "middle"),
    tick(1, "end"),
    svgText(label, 208, 11, 11, { fill: SOFT }),
  );
}

/** The room that a list of names needs, within a limit. A name is { text, mark, chosen, faded, href or onPick }. */
export const roomFor = (names, most) =>
  Math.ceil(
    Math.min(
      widest(
        names.map(({ text }) => text),
        NAME_SIZE,
      ),
      most,
    ) +
      MARK_ROOM +
      2,
  );

/** Names down the left of x = room, `step` apart. */
export function nameColumn(names, room, step, flipped = false) {
  return names.map((name, at) => {
    const y = (at + 0.5) * step;
    const style = {
      "text-anchor": flipped ? "start" : "end",
      "font-weight": name.chosen && 600,
      opacity: name.faded && 0.3,
    };
    const text = shortened(name.text, NAME_SIZE, room - MARK_ROOM - 1);
    return target(
      { title: name.text, ...name },
      svgText(text, flipped ? MARK_ROOM : room - MARK_ROOM, y + 4, NAME_SIZE, {
        ...style,
        class: "name",
        fill: name.chosen ? ACCENT : INK,
      }),
      name.mark && marker(name.mark, flipped ? 8 : room - 8, y, 4),
    );
  });
}

function cellsImage(rows, columns, value, scale) {
  const canvas = h("canvas", { width: columns.length, height: rows.length });
  const image = new ImageData(columns.length, rows.length);
  image.data.fill(255);
  for (let row = 0; row < rows.length; row++) {
    for (let column = 0; column < columns.length; column++) {
      const own = value(row, column);
      if (own != null) image.data.set(shadeOf(scale, own), 4 * (row * columns.length + column));
    }
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas.toDataURL();
}

/**
 * `rows` and `columns` are names. `value(row, column)` is null for a white cell. `describe` and `onPick` take a cell.
 * With `whole`, it fits the width, and leaves out the names that then have no room.
 */
export function heatMap({
  rows,
  columns,
  value,
  scale,
  describe,
  onPick,
  width,
  state,
  whole = false,
  square = false,
}) {
  // The longest names give way if all the columns then fit.
  const spare = width - SCROLL_BAR - MARK_ROOM - 3 - (NAME_SIZE + 1) * columns.length;
  const most = state.saving ? 420 : Math.min(260, 0.4 * width, spare > 190 ? spare : Infinity);
  let left = roomFor(rows, most);
  const fitting = (room) => (width - room - SCROLL_BAR) / columns.length;
  if (whole && square && fitting(left) < NAME_SIZE) left = 0;
  const across = whole
    ? Math.min(fitting(left), 60)
    : Math.max(NAME_SIZE + 1, Math.min(Math.floor(fitting(left)), square ? 36 : 60));
  const down = square ? across : rows.length > 30 ? ROW : 22;
  const top = across < NAME_SIZE ? 0 : roomFor(columns, state.saving ? 420 : 200);
  const [inner, tall] = [across * columns.length, down * rows.length];
  state.image ??= cellsImage(rows, columns, value, scale);
  const cells = s("image.picks", {
    href: state.image,
    x: left,
    y: top,
    width: inner,
    height: tall,
    preserveAspectRatio: "none",
    style: "image-rendering: pixelated",
  });
  const outline = (x, y, w, own, more) =>
    s("rect", { x, y, width: w, height: own, fill: "none", stroke: ACCENT, "pointer-events": "none", ...more });
  const bands = [
    rows.map((name, at) => name.chosen && outline(left, top + at * down, inner, down)),
    columns.map((name, at) => name.chosen && outline(left + at * across, top, across, tall)),
  ];
  const cursor = outline(0, 0, across, down, { class: "on-screen", "stroke-width": 2, visibility: "hidden" });
  const paper = (w, own) => s("rect", { width: w, height: own, fill: "white" });
  const side = s(
    "g",
    paper(left, top + tall),
    left > 0 && s("g", { transform: `translate(0 ${top})` }, nameColumn(rows, left, down)),
  );
  const head = s(
    "g",
    paper(left + inner, top),
    top > 0 && s("g", { transform: `translate(${left} ${top}) rotate(-90)` }, nameColumn(columns, top, across, true)),
  );
  const corner = paper(left, top);
  const svg = sheet(Math.ceil(left + inner + 1), Math.ceil(top + tall + 1), cells, bands, cursor, side, head, corner);

  const point = (row, column) => {
    state.cell = [Math.max(0, Math.min(rows.length - 1, row)), Math.max(0, Math.min(columns.length - 1, column))];
    cursor.setAttribute("x", left + state.cell[1] * across);
    cursor.setAttribute("y", top + state.cell[0] * down);
    cursor.setAttribute("visibility", "visible");
  };
  const tell = () => {
    const box = cursor.getBoundingClientRect();
    tip.replaceChildren(describe(...state.cell));
    tip.style.left = `${Math.max(4, Math.min(box.right + 8, innerWidth - tip.offsetWidth - 20))}px`;
    tip.style.top = `${Math.min(box.bottom + 8, innerHeight - tip.offsetHeight - 4)}px`;
  };
  const pointAt = ({ clientX, clientY }) => {
    const box = cells.getBoundingClientRect();
    point(
      Math.floor(((clientY - box.top) / box.height) * rows.length),
      Math.floor(((clientX - box.left) / box.width) * columns.length),
    );
  };
  const hush = () => tip.replaceChildren();
  cells.onmousemove = (event) => {
    pointAt(event);
    tell();
  };
  cells.onclick = (event) => {
    pointAt(event);
    hush();
    if (event.detail < 2) onPick(...state.cell);
  };
  cells.onmouseleave = hush;
  svg.onblur = hush;
  svg.onkeydown = (event) => {
    const move = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    if (event.key === "Enter" && state.cell) onPick(...state.cell);
    else if (!move) return;
    event.preventDefault();
    if (!move) return;
    point(...(state.cell ? move.map((step, axis) => state.cell[axis] + step) : [0, 0]));
    cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
    tell();
  };
  svg.setAttribute("tabindex", 0);
  svg.setAttribute("aria-label", "Heat map. The arrow keys move from cell to cell, and Enter opens one.");
  svg.follow = ({ scrollLeft, scrollTop }) => {
    side.setAttribute("transform", `translate(${scrollLeft} 0)`);
    head.setAttribute("transform", `translate(0 ${scrollTop})`);
    corner.setAttribute("transform", `translate(${scrollLeft} ${scrollTop})`);
  };
  return svg;
}
