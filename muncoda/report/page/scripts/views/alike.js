// Which documents are alike: a map, a heat map and a tree that share one chosen document.
import { choice } from "page/choosers.js";
import {
  chosenDocument,
  compareAddress,
  corpus,
  documentLink,
  documentPicker,
  label,
  similarityOf,
} from "page/corpus.js";
import { cypher } from "page/cypher.js";
import { allParts } from "page/data.js";
import { openDialog } from "page/dialog.js";
import { empty, h, hint, notes, onward, opening, score } from "page/dom.js";
import { chosenColouring, colouringChoice, markOf, pickingLegend } from "page/pictures/colours.js";
import { figure } from "page/pictures/figure.js";
import { heatMap } from "page/pictures/heatmap.js";
import { scatter, zoomControls } from "page/pictures/scatter.js";
import { tree } from "page/pictures/tree.js";
import { choose, placeOfChoice, remember } from "page/route.js";
import { sizeChoice } from "page/views/matrices.js";
import { neighborList, reasons } from "page/views/reasons.js";

const STORED_IN_FULL = 500; // documents; of more, the graph links only the nearest
const NEAREST = 5;
const inForce = (measure) => measure.name === corpus.measures[0][0];

function namesOf({ colouring, key, selection }, order) {
  return order.map((number) => ({
    text: label(number),
    mark: markOf(colouring, colouring.codes[number]),
    faded: key.fades(colouring.codes[number]),
    chosen: number === selection.number,
    onPick: () => selection.pick(number),
  }));
}

function mapFigure(shown) {
  const { measure, colouring, key } = shown;
  const { x, y, order } = measure;
  const radius = order.length > 500 ? 3 : order.length > 120 ? 4.5 : 6;
  const point = ({ text, chosen, ...look }, at) => {
    const title = `${text}\n${colouring.name}: ${look.mark.title}`;
    return { ...look, x: x[order[at]], y: y[order[at]], radius, size: 11, label: text, title, ringed: chosen };
  };
  const { zoom, buttons } = zoomControls(() => element.refresh());
  const row = (number) => [
    documentLink(number),
    x[number],
    y[number],
    markOf(colouring, colouring.codes[number]).title,
  ];
  const element = figure({
    name: `map-${measure.name}`,
    title: `Document map: ${measure.label}`,
    reading: `Documents that lie close together are alike; the directions mean nothing. The map's stress is ${score(measure.stress)} (0 is a perfect fit, and above 0.2 a rough one).`,
    key: { colouring },
    above: [key.element, buttons],
    draw(width) {
      const height = order.length < 5 ? 240 : Math.round(Math.min(640, Math.max(380, 0.8 * width)));
      return scatter({ points: namesOf(shown, order).map(point), width, height, toScale: true, zoom });
    },
    rows: () => [["document", "x", "y", colouring.name], ...order.map(row)],
    query: inForce(measure) && (() => cypher("cluster-members")),
  });
  return element;
}

function treeFigure(shown) {
  const { measure, colouring } = shown;
  const { order, merges } = measure;
  const support = merges.some((merge) => merge[5] != null)
    ? " A fork's dot is darker the more often it came back when the sentences were resampled."
    : "";
  const branch = (node) => (node < order.length ? documentLink(order[node]) : `fork ${node - order.length + 1}`);
  const row = ([first, second], fork) => [fork + 1, branch(first), branch(second), ...merges[fork].slice(4)];
  return figure({
    name: `tree-${measure.name}`,
    title: `Tree: ${measure.label}`,
    reading: `The sooner two branches join, from the left, the more alike they are.${support}`,
    key: { colouring },
    draw: (width, state) => tree({ names: namesOf(shown, order), merges, width, state }),
    rows: () => [["fork", "joins", "with", "distance", "support"], ...measure.forks.map(row)],
  });
}

function matrixFigure(shown, matrix, choices) {
  const { measure, colouring, selection } = shown;
  const { order, range } = matrix;
  const value = (row, column) => similarityOf(matrix, order[row], order[column]);
  const scale = { label: measure.label, low: range[0], high: range[1], format: score, open: range[1] < 1 };
  const describe = (row, column) =>
    `${label(order[row])}\n${label(order[column])}\nsimilarity ${score(value(row, column))}`;
  const onPick = async (row, column) => {
    const [a, b] = [order[row], order[column]];
    if (a === b) return selection.pick(a);
    const likeness = hint(`${measure.label}: ${score(value(row, column))}. What both dwell on:`);
    openDialog(
      [documentLink(a), " and ", documentLink(b)],
      likeness,
      await reasons(a, b),
      h("p", onward(compareAddress(a, b), "Compare them in full")),
    );
  };
  const { whole, control } = sizeChoice(choices);
  const stored = inForce(measure) && corpus.names.length <= STORED_IN_FULL;
  return figure({
    name: `similarity-${measure.name}`,
    title: `Heat map: ${measure.label}`,
    reading: "Darker is more alike. The order is the tree's, so groups show as dark squares. Choose a cell to see why.",
    key: { colouring, scale },
    above: h("div.controls", control),
    draw(width, state) {
      const names = namesOf(shown, order);
      return heatMap({
        rows: names,
        columns: names,
        value,
        scale,
        describe,
        onPick,
        width,
        state,
        whole,
        square: true,
      });
    },
    rows: () => [
      ["document", ...order.map(label)],
      ...order.map((a, row) => [documentLink(a), ...order.map((_, column) => value(row, column))]),
    ],
    query: stored && (() => cypher("similar-documents", { limit: (order.length * (order.length - 1)) / 2 })),
  });
}

async function pictures(measure, matrix, choices, colouring) {
  const panel = h("div");
  const fill = async () => {
    const { number } = selection;
    const nearest = measure.nearest[number].slice(0, NEAREST);
    const list = nearest.length ? await neighborList(number, nearest) : empty("It has no score by this measure.");
    if (number === selection.number) panel.replaceChildren(h("h3", "Nearest to ", documentLink(number)), list);
  };
  const selection = {
    number: chosenDocument(choices),
    pick(number) {
      selection.number = number;
      chooser.show(number);
      remember("document", corpus.names[number]);
      for (const own of figures) own.refresh();
      return fill();
    },
  };
  const chooser = documentPicker("document", "Document", selection.number, selection.pick);
  const shown = { measure, colouring, selection, key: pickingLegend(colouring, choices) };
  const figures = [mapFigure(shown), matrixFigure(shown, matrix, choices), treeFigure(shown)];
  await fill();
  const aside = h(
    "aside.card.chosen",
    chooser,
    hint("It is marked in every picture. Choose another here, or by a click in a picture."),
    panel,
  );
  return [h("div.columns.wide-left", figures[0], aside), figures.slice(1)];
}

export async function alikeView(choices) {
  const names = corpus.measures.map(([name]) => name);
  const name = names[placeOfChoice(choices, "measure", names) ?? 0];
  const [measure, matrix] = await allParts(`measure/${name}`, `matrix/${name}`);
  const colouring = chosenColouring(choices);
  return [
    opening("Which are alike", corpus.caveat),
    h(
      "div.controls",
      choice("measure", "Measure", corpus.measures, name, choose("measure")),
      colouringChoice(colouring),
      h("div.remarks", notes([...measure.notes, ...(name === "themes" ? corpus.themes.notes : [])])),
    ),
    measure.order ? await pictures(measure, matrix, choices, colouring) : empty(measure.why),
  ];
}
