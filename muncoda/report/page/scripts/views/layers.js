// The multilayer network itself: chosen layers side by side, each word in the same place in all.
import { cypher } from "../cypher.js";
import { corpus, documentNamed, unpackedParts } from "../data.js";
import { card, empty, h, opening, own, whole } from "../dom.js";
import { legend } from "../pictures/colours.js";
import { figure } from "../pictures/figure.js";
import { areasAmong, wordNetwork } from "../pictures/words.js";
import { choose, documentChoice, documentLink } from "../route.js";
import { termButton } from "../sentences.js";

const MOST_LAYERS = 6;

/** Some edges of a layer, given as columns, with `places` mapping each word to its { x, y }. */
export function layerFigure({ number, columns: [first, second, counts], places, name, title, reading, extent, keyed }) {
  const edges = counts.map((count, edge) => [first[edge], second[edge], count]);
  const weights = new Map();
  for (const [a, b, count] of edges) for (const word of [a, b]) weights.set(word, (weights.get(word) ?? 0) + count);
  const words = [...weights].map(([id, weight]) => ({ ...places.get(id), id, weight }));
  const colouring = areasAmong([...weights.keys()]);
  return figure({
    name,
    title,
    reading,
    colouring,
    below: keyed && legend(colouring),
    draw: (width) => wordNetwork({ words, edges, width, height: Math.min(420, Math.max(340, 0.8 * width)), extent }),
    rows: () => [["pair", "count"], ...edges.map(([a, b, count]) => [termButton([a, b], [number]), count])],
    query: () =>
      cypher("strongest-pairs", {
        document: corpus.names[number],
        limit: extent ? corpus.documents[number].pairs : edges.length,
      }),
  });
}

export const emptyLayer = () => empty("Its layer is empty: the filter kept none of its pairs.");

/** To begin with, a document of each of the largest clusters. */
function firstLayers() {
  const { codes, levels } = corpus.colourings[0];
  const leaders = levels.map((_, code) => codes.indexOf(code));
  return [...new Set([...leaders, ...codes.keys()])].slice(0, levels.length > 3 ? 4 : 2);
}

export async function layersView(choices) {
  const [layers, { map }] = await unpackedParts("layers", "subjects");
  const named = choices.getAll("layer").map(documentNamed);
  const chosen = named.length ? [...new Set(named)].filter((number) => number != null) : firstLayers();
  const show = (numbers) => choose("layer")(numbers.map((number) => corpus.names[number]));
  const extent = map.words.map((_, at) => ({ x: map.x[at], y: map.y[at] }));
  const places = new Map(map.words.map((word, at) => [word, extent[at]]));
  const panel = (number) => {
    const [columns, title, all] = [layers[number].mapped, documentLink(number), corpus.documents[number].pairs];
    if (!columns[0].length)
      return card(title, all ? empty("None of its pairs joins two words of the map.") : emptyLayer());
    const reading = `Its ${whole(columns[0].length)} strongest pairs on the map, of ${whole(all)} in the layer. Thicker is more often.`;
    return layerFigure({ number, columns, places, extent, name: `layer-${corpus.names[number]}`, title, reading });
  };
  const remover = (number) => {
    const onclick = () => show(chosen.filter((other) => other !== number));
    const button = {
      type: "button",
      onclick,
      disabled: chosen.length < 2,
      "aria-label": `Remove ${corpus.names[number]}`,
    };
    return h("button", button, own(corpus.names[number]), " ✕");
  };
  const add = (name) => show([...chosen, documentNamed(name)].slice(-MOST_LAYERS));
  return [
    opening(
      "Layers",
      "Each document is one layer of the network: the word pairs that mark it most. Every word keeps its place from the word map, so the layers can be compared by eye. A layer is a selection: a pair that is missing here may still be in the document.",
    ),
    h("div.controls", documentChoice("add", "Add a layer", null, add, "Choose…"), chosen.map(remover)),
    legend(areasAmong(map.words)),
    h("div.columns", chosen.slice(0, MOST_LAYERS).map(panel)),
  ];
}
