// A dendrogram with a row for each name. A merge is row and height of both branches, its own height, and its support.
import { percent, s, score } from "page/dom.js";
import { nameColumn, ROW, roomFor } from "page/pictures/heatmap.js";
import { INK, SOFT, sheet, svgText } from "page/pictures/text.js";

const AXIS = 22;

export function tree({ names, merges, width, state }) {
  const step = names.length > 30 ? ROW : 24;
  const left = roomFor(names, state.saving ? 420 : Math.min(260, 0.45 * width));
  const highest = merges.reduce((most, merge) => Math.max(most, merge[4]), 0) || 1;
  const x = (height) => left + (height / highest) * (width - left - 26);
  const y = (row) => (row + 0.5) * step;
  const fork = ([row1, height1, row2, height2, height]) =>
    `M${x(height1)} ${y(row1)}H${x(height)}V${y(row2)}H${x(height2)}`;
  const dot = ([row1, , row2, , height, support]) => {
    const look = { r: 3, fill: INK, "fill-opacity": support, stroke: SOFT };
    const title = s("title", `Came back in ${percent(support)} of the samples`);
    return support != null && s("circle", { cx: x(height), cy: y((row1 + row2) / 2), ...look }, title);
  };
  const branches = s("path", { d: merges.map(fork).join(""), fill: "none", stroke: SOFT });
  return sheet(
    width - 18,
    AXIS + names.length * step,
    svgText("distance 0", x(0), 12, 11, { fill: SOFT }),
    svgText(score(highest), x(highest), 12, 11, { fill: SOFT, "text-anchor": "end" }),
    s("g", { transform: `translate(0 ${AXIS})` }, nameColumn(names, left, step), branches, merges.map(dot)),
  );
}
