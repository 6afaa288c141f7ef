// A query's nodes and relationships as a picture, in which a node expands on a click.
import { picker } from "page/choosers.js";
import { documentNamed, label } from "page/corpus.js";
import { h, hint, notes } from "page/dom.js";
import { legend, markOf } from "page/pictures/colours.js";
import { figure } from "page/pictures/figure.js";
import { scatter, zoomControls } from "page/pictures/scatter.js";

const LONGEST_LABEL = 32;
const LONGEST_VALUE = 200;

const shortened = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

const described = ({ kind, properties }) =>
  [
    kind,
    ...Object.entries(properties)
      .filter(([name]) => !name.startsWith("muncoda"))
      .map(([name, value]) => `${name}: ${shortened(String(value), LONGEST_VALUE)}`),
  ].join("\n");

function labelled(node) {
  const number = node.kind === "Document" ? documentNamed(node.caption) : null;
  return number == null ? node : { ...node, caption: label(number) };
}

/** `expanded` are ids, and `onToggle(id)` expands a node or takes that back. */
export function graphFigure({ nodes: found, links, cut }, expanded, onToggle) {
  const nodes = found.map(labelled);
  const levels = [...new Set(nodes.map(({ kind }) => kind))].sort();
  const colouring = { name: "Label", levels, codes: nodes.map(({ kind }) => levels.indexOf(kind)) };
  const points = nodes.map((node, number) => ({
    x: node.x,
    y: node.y,
    radius: 7,
    size: 12,
    mark: markOf(colouring, colouring.codes[number]),
    label: shortened(node.caption, LONGEST_LABEL),
    title: described(node),
    ringed: expanded.includes(node.id),
    onPick: () => onToggle(node.id),
  }));
  const lines = links.map(({ ends: [from, to], type }) => ({ from, to, width: 1.5, title: type }));
  const linked = new Set(links.flatMap(({ ends }) => ends));
  const { zoom, buttons } = zoomControls(() => picture.refresh());
  const options = nodes.map(({ id, caption, kind }) => ({
    value: id,
    text: shortened(caption, LONGEST_LABEL),
    also: kind,
  }));
  const chooser = picker("expand", "Expand a node", options, null, onToggle);
  const picture = figure({
    name: "query",
    title: "The result as a network",
    reading: "Click a node to add its strongest relationships of each type, and again to take them away.",
    draw: (width) => scatter({ points, links: lines, width, height: Math.min(620, 1.3 * width), zoom }),
    rows: () => [
      ["From", "Relationship", "To"],
      ...links.map(({ ends, type }) => [nodes[ends[0]].caption, type, nodes[ends[1]].caption]),
      ...nodes.filter((_, number) => !linked.has(number)).map(({ caption }) => [caption, null, null]),
    ],
    key: { colouring },
    above: [
      notes(cut ? [`Only ${nodes.length} nodes are drawn. Narrow the query.`] : []),
      legend(colouring),
      h("div.controls", chooser, buttons),
    ],
    below: hint("A node's properties show when the pointer rests on it."),
  });
  return picture;
}
