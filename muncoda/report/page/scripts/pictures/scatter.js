// Points with labels, and lines between them. A label is never cut: one that has no room waits for a zoom.
import { button, h, s } from "page/dom.js";
import { marker } from "page/pictures/colours.js";
import { ACCENT, INK, LINE, sheet, svgText, target, textWidth } from "page/pictures/text.js";

const [PADDING, ZOOM_STEP, MOST_ZOOM] = [26, 1.8, 200];
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** Sets `at` on each point whose label finds room. The points come in the order of their claim to it. */
function placeLabels(points, width, height) {
  const markers = points.map(({ x, y, radius }) => ({
    left: x - radius,
    right: x + radius,
    top: y - radius,
    bottom: y + radius,
  }));
  const labels = [];
  for (const point of points) {
    const { x, y, size } = point;
    const [wide, gap] = [
      textWidth(point.label, size, point.ringed ? 600 : 400) + 2,
      point.radius + (point.ringed ? 6 : 2),
    ];
    const [east, middle, west] = [x + gap, Math.max(0, Math.min(x - wide / 2, width - wide)), x - gap - wide];
    const [north, level, south] = [y - gap - size, y - size / 2, y + gap];
    const corners = [
      [east, level],
      [west, level],
      [middle, north],
      [middle, south],
      [east, north + 4],
      [west, north + 4],
      [east, south - 4],
      [west, south - 4],
    ];
    const boxes = corners.map(([left, top]) => ({ left, top, right: left + wide, bottom: top + size + 1 }));
    const inside = boxes.filter((box) => box.left >= 0 && box.top >= 0 && box.right <= width && box.bottom <= height);
    const free = inside.filter((box) => !labels.some((other) => overlap(box, other)));
    point.at = free.find((box) => !markers.some((other) => overlap(box, other)));
    if (point.ringed || point.large) point.at ??= free[0];
    if (point.ringed) point.at ??= boxes[2];
    if (point.at) labels.push(point.at);
  }
}

/** From the data's coordinates to those of the whole picture. */
function fitted(extent, width, height, toScale) {
  const axes = [
    ["x", width],
    ["y", height],
  ].map(([name, room]) => {
    const values = extent.map((point) => point[name]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { middle: (low + high) / 2, room, scale: high > low ? (room - 2 * PADDING) / (high - low) : 1e9 };
  });
  const common = Math.min(...axes.map(({ scale }) => scale));
  return axes.map(
    ({ middle, room, scale }) =>
      (value) =>
        room / 2 + (value - middle) * (toScale ? common : scale),
  );
}

/** Buttons that zoom towards the ringed point, until the reader moves the picture. Hand `zoom` to `scatter`. */
export function zoomControls(refresh) {
  const zoom = { factor: 1, x: 0.5, y: 0.5 };
  const by = (factor) => () => {
    if (zoom.factor === 1) zoom.isMoved = false;
    Object.assign(zoom, !zoom.isMoved && zoom.towards, {
      factor: Math.max(1, Math.min(MOST_ZOOM, zoom.factor * factor)),
    });
    refresh();
  };
  const buttons = [
    button("Zoom in", by(ZOOM_STEP)),
    button("Zoom out", by(1 / ZOOM_STEP)),
    button("Whole picture", by(0)),
  ];
  return { zoom, buttons: h("div.tools.zoom", buttons) };
}

/**
 * A point is { x, y, radius, mark, label, size, title, href or onPick, ringed, large, faded }, the most important first.
 * The label of a `ringed` or `large` one may cover other points.
 * A link is { from, to, width, colour, title, onPick }, between places in `points`. `extent` fixes the bounds.
 */
export function scatter({ points, links = [], extent = points, width, height, toScale = false, zoom = { factor: 1 } }) {
  const [fitX, fitY] = fitted(extent, width, height, toScale);
  const svg = sheet(width, height);
  const ringed = points.find((point) => point.ringed);
  zoom.towards = ringed && { x: fitX(ringed.x) / width, y: fitY(ringed.y) / height };

  const render = () => {
    const edge = 0.5 / zoom.factor;
    for (const axis of ["x", "y"]) zoom[axis] = Math.max(edge, Math.min(1 - edge, zoom[axis] ?? 0.5));
    const placed = points.map((point) => ({
      ...point,
      x: width / 2 + (fitX(point.x) - zoom.x * width) * zoom.factor,
      y: height / 2 + (fitY(point.y) - zoom.y * height) * zoom.factor,
    }));
    const seen = placed.filter(({ x, y }) => x >= 0 && x <= width && y >= 0 && y <= height);
    seen.sort((a, b) => Boolean(b.ringed) - Boolean(a.ringed));
    const named = seen.filter((point) => point.ringed || !point.faded);
    placeLabels(named, width, height);
    const line = (link) => {
      const [from, to] = [placed[link.from], placed[link.to]];
      const ends = { x1: from.x, y1: from.y, x2: to.x, y2: to.y };
      const look = {
        stroke: link.colour ?? LINE,
        "stroke-width": link.width,
        opacity: from.faded || to.faded ? 0.15 : 0.85,
      };
      return target(
        link,
        s("line.link", { ...ends, ...look }),
        link.onPick && s("line.on-screen", { ...ends, stroke: "transparent", "stroke-width": 8 }),
      );
    };
    const dot = (point) => {
      const ring =
        point.ringed &&
        s("circle.ring", {
          cx: point.x,
          cy: point.y,
          r: point.radius + 4,
          fill: "none",
          stroke: ACCENT,
          "stroke-width": 2,
        });
      return target(
        point,
        s("g", { opacity: point.faded && 0.15 }, marker(point.mark, point.x, point.y, point.radius)),
        ring,
      );
    };
    const label = (point) => {
      const look = { class: "label", fill: point.ringed ? ACCENT : INK, "font-weight": point.ringed && 600 };
      const halo = { stroke: "white", "stroke-width": 3, "stroke-linejoin": "round", "paint-order": "stroke" };
      return target(
        point,
        svgText(point.label, point.at.left + 1, point.at.top + 0.85 * point.size, point.size, { ...look, ...halo }),
      );
    };
    svg.replaceChildren(s("g", links.map(line), seen.toReversed().map(dot), named.filter(({ at }) => at).map(label)));
    svg.classList.toggle("zoomed", zoom.factor > 1);
  };

  let [last, dragged] = [null, 0];
  svg.onpointerdown = (event) => {
    [last, dragged] = [event, 0];
  };
  svg.onpointermove = (event) => {
    if (!event.buttons || !last || zoom.factor === 1) return;
    const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
    dragged += Math.abs(dx) + Math.abs(dy);
    last = event;
    if (dragged < 5) return;
    svg.setPointerCapture(event.pointerId);
    zoom.isMoved = true;
    zoom.x -= dx / width / zoom.factor;
    zoom.y -= dy / height / zoom.factor;
    render();
  };
  svg.ondblclick = (event) => {
    if (event.target !== svg) return;
    zoom.isMoved = true;
    zoom.x += (event.offsetX / width - 0.5) / zoom.factor;
    zoom.y += (event.offsetY / height - 0.5) / zoom.factor;
    zoom.factor = Math.min(MOST_ZOOM, zoom.factor * ZOOM_STEP);
    render();
  };
  render();
  return svg;
}
