// Which documents are alike: a map, a tree and a heat map that share one chosen document.
import { cypher } from "../cypher.js";
import { corpus, documentNamed, part, similarityOf } from "../data.js";
import { choice, empty, h, hint, notes, opening, score, table } from "../dom.js";
import { colouringChoice, colouringNamed, legend, markOf } from "../pictures/colours.js";
import { figure, remark } from "../pictures/figure.js";
import { heatMap } from "../pictures/heatmap.js";
import { band } from "../pictures/rows.js";
import { ring, scatter } from "../pictures/scatter.js";
import { lines } from "../pictures/text.js";
import { tree } from "../pictures/tree.js";
import { changed, choose, compareAddress, documentChoice, documentLink, remember, visit } from "../route.js";

const allPairs = ({ length }) => cypher("similar-documents", { limit: (length * (length - 1)) / 2 });

function mapFigure({ measure, colouring, faded, selection, key }) {
  const { x, y, order } = measure;
  const radius = order.length > 500 ? 3 : order.length > 120 ? 4.5 : 6;
  const level = (number) => markOf(colouring, colouring.codes[number]).level;
  const point = (id) => ({
    id,
    x: x[id],
    y: y[id],
    radius,
    size: 11,
    label: corpus.names[id],
    code: colouring.codes[id],
    hover: lines(corpus.names[id], `${colouring.name}: ${level(id)}`),
    faded: faded(colouring.codes[id]),
  });
  const marks = () => (x[selection.number] == null ? [] : [ring(x[selection.number], y[selection.number], radius + 3)]);
  return figure({
    name: `map-${measure.name}`,
    title: "Document map",
    reading: `Documents that lie close together are alike; the directions mean nothing. Drag a box to zoom and see more names. Its stress is ${score(measure.stress)} (0 is a perfect fit, and above 0.2 a rough one).`,
    colouring,
    above: key,
    draw(width) {
      const height = order.length < 5 ? 240 : Math.min(620, Math.max(380, 0.75 * width));
      return scatter({
        points: order.map(point),
        colouring,
        width,
        height,
        toScale: true,
        onPick: selection.pick,
        marks,
      });
    },
    rows: () => [
      ["document", "x", "y", colouring.name],
      ...order.map((id) => [documentLink(id), x[id], y[id], level(id)]),
    ],
    query: () => cypher("cluster-members"),
  });
}

function treeFigure({ measure, colouring, selection }, rows, marks) {
  const { order, merges } = measure;
  const supported = merges.some((merge) => merge[5] != null);
  const support = "A fork's dot is darker the more often it came back when the sentences were resampled.";
  const branch = (node) => (node < order.length ? documentLink(order[node]) : `fork ${node - order.length + 1}`);
  const row = ([first, second], fork) => [fork + 1, branch(first), branch(second), ...merges[fork].slice(4)];
  return figure({
    name: `tree-${measure.name}`,
    title: "Tree",
    reading: `The sooner two branches join, from the left, the more alike they are. ${supported ? support : ""}`,
    colouring,
    draw: (width) => tree({ rows, merges, width, marks, onPick: (row) => selection.pick(order[row]) }),
    rows: () => [["fork", "joins", "with", "distance", "support"], ...measure.forks.map(row)],
    query: () => allPairs(order),
  });
}

function matrixFigure({ measure, colouring, selection }, matrix, rows, marks) {
  const { order } = matrix;
  const values = () => order.map((a) => order.map((b) => similarityOf(matrix, a, b)));
  const describe = (row, column) =>
    lines(
      rows.labels[row],
      rows.labels[column],
      `similarity ${score(similarityOf(matrix, order[row], order[column]))}`,
    );
  const onPick = (row, column) =>
    column == null || row === column ? selection.pick(order[row]) : visit(compareAddress(order[row], order[column]));
  return figure({
    name: `similarity-${measure.name}`,
    title: "Heat map",
    reading: "Darker is more alike. The order is the tree's, so groups show as dark squares. Choose a cell to see why.",
    colouring,
    draw(width) {
      const picture = { rows, columns: rows.labels, values: values(), range: matrix.range, scale: "similarity" };
      return heatMap({ ...picture, width, describe, onPick, marks });
    },
    rows: () => [["document", ...rows.labels], ...values().map((cells, row) => [documentLink(order[row]), ...cells])],
    query: () => allPairs(order),
  });
}

/** The chosen document. Choosing another marks it in the pictures without drawing them again. */
function selecting(measure, first) {
  const panel = h("div", { "aria-live": "polite" });
  const selection = { number: first };
  const picker = documentChoice("document", "Document", first, (name) => selection.pick(documentNamed(name)));
  const fill = (number) => {
    const row = ([other, value]) => [
      documentLink(other),
      h("a", { href: compareAddress(number, other) }, score(value)),
    ];
    const nearest = measure.nearest[number];
    if (!nearest.length) return empty("It has no score by this measure.");
    return [
      h("h3", "Nearest to ", documentLink(number)),
      table([["document", "similarity"], ...nearest.map(row)]),
      notes(["Choose a score to see why."]),
    ];
  };
  selection.pick = (number) => {
    selection.number = number;
    picker.querySelector("select").value = corpus.names[number];
    remember(changed("document", corpus.names[number]));
    panel.replaceChildren(h("div", fill(number)));
    remark(document);
  };
  panel.append(h("div", fill(first)));
  return [
    selection,
    h(
      "aside.card.chosen",
      picker,
      hint("It is marked in all three pictures. Choose another here or in a picture."),
      panel,
    ),
  ];
}

function pictures(measure, matrix, choices) {
  const colouring = colouringNamed(choices.get("colour"));
  const picked = colouring.levels.indexOf(choices.get("only"));
  const faded = (code) => picked >= 0 && code !== picked;
  const key = legend(colouring, picked < 0 ? null : picked, (code) => choose("only")(colouring.levels[code] ?? []));
  const [selection, aside] = selecting(
    measure,
    documentNamed(choices.get("document")) ?? corpus.findings.closest?.[0] ?? 0,
  );
  const shown = { measure, colouring, faded, selection, key };
  const rowsOf = (order) => ({
    colouring,
    faded,
    labels: order.map((number) => corpus.names[number]),
    codes: order.map((number) => colouring.codes[number]),
  });
  const marksOf = (order) => () => (order.includes(selection.number) ? [band(order.indexOf(selection.number))] : []);
  return [
    h("div.columns.wide-left", mapFigure(shown), aside),
    h(
      "div.columns.wide-right",
      treeFigure(shown, rowsOf(measure.order), marksOf(measure.order)),
      matrixFigure(shown, matrix, rowsOf(matrix.order), marksOf(matrix.order)),
    ),
  ];
}

export async function alikeView(choices) {
  const measures = await part("measures");
  const measure = measures.find(({ name }) => name === choices.get("measure")) ?? measures[0];
  const options = measures.map(({ name, label }) => [name, label]);
  return [
    opening("Which are alike", corpus.caveat),
    h(
      "div.controls",
      choice("measure", "Measure", options, measure.name, choose("measure")),
      colouringChoice(choices.get("colour")),
      h("div.remarks", notes(measure.notes)),
    ),
    measure.order ? pictures(measure, await part(`matrix-${measure.name}`), choices) : empty(measure.why),
  ];
}
