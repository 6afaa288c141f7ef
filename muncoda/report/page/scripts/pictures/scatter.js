// Labelled points with optional links: the document map, the word map and the word networks.
import { markOf } from "./colours.js";
import { INK, placeLabels, plain, shortened } from "./text.js";

const CROWD = 250; // with more points than this in view, labels may cover points, and only a few are shown
const PADDING = 28;
const LINK_STYLES = [
  { width: 0.7, color: "rgba(120,135,150,0.35)" },
  { width: 1.2, color: "rgba(120,135,150,0.45)" },
  { width: 2.2, color: "rgba(90,105,120,0.5)" },
];

/** Axis ranges that hold the points. With `toScale`, a distance is as long across as it is up. */
function framing(points, width, height, toScale) {
  const extents = ["x", "y"].map((axis) => points.map((point) => point[axis]));
  const pixels = [width, height];
  const units = extents.map(
    (all, axis) => (Math.max(...all) - Math.min(...all) || 1e-3) / (pixels[axis] - 2 * PADDING),
  );
  return extents.map((all, axis) => {
    const middle = (Math.max(...all) + Math.min(...all)) / 2;
    const half = ((toScale ? Math.max(...units) : units[axis]) * pixels[axis]) / 2;
    return [middle - half, middle + half];
  });
}

function labelTrace(points, [[left, right], [bottom, top]], width, height, centred) {
  const [across, up] = [(right - left) / width, (top - bottom) / height];
  const inView = points
    .filter(({ x, y }) => x >= left && x <= right && y >= bottom && y <= top)
    .map((point) => ({ ...point, x: (point.x - left) / across, y: (top - point.y) / up }));
  const crowded = inView.length > CROWD;
  const obstacles =
    centred || crowded ? [] : inView.map(({ x, y, radius }) => ({ x, y, w: radius - 1, h: radius - 1 }));
  const labels = inView
    .filter((point) => !point.faded)
    .map((point) => ({ ...point, text: shortened(point.label, point.size, 170) }));
  const most = crowded && !centred && labels.length > 60 ? 0 : Infinity;
  const placed = placeLabels(labels, { width, height, obstacles, centred, most });
  return {
    x: placed.map((label) => left + label.x * across),
    y: placed.map((label) => top - label.y * up),
    text: placed.map((label) => plain(label.text)),
    textfont: { size: placed.map((label) => label.size), color: INK },
  };
}

/** Links are [point, point, weight], drawn in three thicknesses by the rank of their weight. */
function linkTraces(links) {
  const weights = links.map((link) => link[2]).sort((a, b) => a - b);
  const steps = [0.6, 0.9].map((share) => weights[Math.floor(share * weights.length)]);
  return LINK_STYLES.map((line, level) => {
    const drawn = links.filter((link) => steps.filter((step) => link[2] > step).length === level);
    const along = (axis) => drawn.flatMap(([from, to]) => [from[axis], to[axis], null]);
    return { x: along("x"), y: along("y"), mode: "lines", line, hoverinfo: "skip" };
  });
}

export const ring = (x, y, radius) => ({
  type: "circle",
  xsizemode: "pixel",
  xanchor: x,
  x0: -radius,
  x1: radius,
  ysizemode: "pixel",
  yanchor: y,
  y0: -radius,
  y1: radius,
  line: { color: INK, width: 2 },
});

/**
 * A point is { id, x, y, radius, code, label, size, hover, faded }; earlier points get their labels first.
 * `centred` puts labels on the points, as suits words. `extent` holds the points that set the frame.
 */
export function scatter({ points, links = [], colouring, width, height, centred, toScale, extent, onPick, marks }) {
  const ranges = framing(extent ?? points, width, height, toScale);
  const drawn = points.toReversed();
  const looks = drawn.map((point) => markOf(colouring, point.code));
  const dots = {
    x: drawn.map((point) => point.x),
    y: drawn.map((point) => point.y),
    customdata: drawn.map((point) => point.id),
    hovertext: drawn.map((point) => point.hover),
    hoverinfo: "text",
    mode: "markers",
    marker: {
      size: drawn.map((point) => 2 * point.radius),
      color: looks.map((look) => look.color),
      symbol: looks.map((look) => look.symbol),
      opacity: drawn.map((point) => (point.faded ? 0.1 : centred ? 0.45 : 0.9)),
      line: { color: "white", width: 0.7 },
    },
  };
  const labels = { mode: "text", hoverinfo: "skip", ...labelTrace(points, ranges, width, height, centred) };
  const traces = [...(links.length ? linkTraces(links) : []), dots, labels];
  const [xaxis, yaxis] = ranges.map((range) => ({ range, visible: false }));
  return {
    traces,
    layout: { height, margin: { l: 0, r: 0, t: 0, b: 0 }, xaxis, yaxis: { ...yaxis, scaleanchor: toScale && "x" } },
    marks,
    onClick: (point) => onPick(point.customdata),
    onZoom(plot) {
      const anew = labelTrace(points, [plot.layout.xaxis.range, plot.layout.yaxis.range], width, height, centred);
      const change = Object.entries(anew).map(([name, value]) => [name, [value]]);
      Plotly.restyle(plot, Object.fromEntries(change), traces.length - 1);
    },
  };
}
