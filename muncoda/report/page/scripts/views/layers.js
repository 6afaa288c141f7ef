// The multilayer network itself: chosen layers side by side, each word in the same place in all.
import {
  allDocuments,
  chosenDocument,
  corpus,
  documentLink,
  documentPicker,
  label,
  namedInAddress,
} from "page/corpus.js";
import { allParts, part } from "page/data.js";
import { button, card, chips, empty, h, opening, own, whole } from "page/dom.js";
import { termButton } from "page/evidence.js";
import { legend } from "page/pictures/colours.js";
import { figure } from "page/pictures/figure.js";
import { ACCENT } from "page/pictures/text.js";
import { areasAmong, wordNetwork, wordsOf } from "page/pictures/words.js";
import { choose } from "page/route.js";

const [MOST_LAYERS, FIRST_LAYERS] = [6, 3];

/** To begin with, the chosen document and the most typical of the other clusters. */
function firstLayers(chosen) {
  const leaders = corpus.clusters.filter(({ members }) => !members.includes(chosen)).map(({ members }) => members[0]);
  return [...new Set([chosen, ...leaders, ...allDocuments])].slice(0, FIRST_LAYERS);
}

/** A function that says whether a document has a drawn pair anywhere, also outside its layer. */
function holding([first, second], layers) {
  const places = new Map(first.map((word, at) => [`${word} ${second[at]}`, at]));
  const bits = new Map([...layers].map(([number, { has }]) => [number, atob(has)]));
  return (number, [a, b]) => {
    const place = places.get(`${a} ${b}`);
    return Boolean((bits.get(number).charCodeAt(place >> 3) >> (place & 7)) & 1);
  };
}

function panel(number, mapped, others, has, map) {
  if (!mapped.length) {
    const why = corpus.documents[number].pairs
      ? "None of its pairs joins two words of the map."
      : "Its layer is empty.";
    return card(documentLink(number), empty(why));
  }
  const extent = map.words.map((_, at) => ({ x: map.x[at], y: map.y[at] }));
  const sharers = (edge) => others.filter((other) => has(other, edge));
  const alone = others.length ? mapped.filter((edge) => !sharers(edge).length) : [];
  const edges = [...mapped.filter((edge) => !alone.includes(edge)), ...alone.map((edge) => [...edge, ACCENT])];
  const words = wordsOf(mapped, (word) => extent[map.words.indexOf(word)]);
  const term = ([a, b, count]) => termButton([a, b], [number], whole(count));
  const row = (edge) => [termButton(edge.slice(0, 2), [number]), edge[2], sharers(edge).map(label).join(", ")];
  return figure({
    name: `layer-${corpus.names[number]}`,
    title: documentLink(number),
    reading: `Its ${whole(mapped.length)} commonest pairs on the map. Red ones are in none of the other documents shown.`,
    key: { colouring: areasAmong(words.map(({ word }) => word)) },
    below:
      others.length > 0 &&
      h(
        "div.alone",
        h("h3", "Of those, only here"),
        chips(alone.map(term), "Each of these pairs stands in another of these documents too."),
      ),
    draw: (width) => wordNetwork({ words, edges, documents: [number], width, height: Math.min(width, 480), extent }),
    rows: () => [["pair", "count", "also in"], ...mapped.map(row)],
  });
}

export async function layersView(choices) {
  const [map, drawn] = await allParts("word-map", "drawn-pairs");
  const named = choices.getAll("layer").map((name) => namedInAddress(name, "layer"));
  const chosen = named.length ? [...new Set(named)].slice(0, MOST_LAYERS) : firstLayers(chosenDocument(choices));
  const layers = new Map(await Promise.all(chosen.map(async (number) => [number, await part(`layer/${number}`)])));
  const has = holding(drawn, layers);
  const without = (number) => chosen.filter((other) => other !== number);
  const show = (numbers) => choose("layer")(numbers.map((number) => corpus.names[number]));
  const remover = (number) =>
    button([own(label(number)), " ✕"], () => show(without(number)), {
      disabled: chosen.length < 2,
      "aria-label": `Remove ${label(number)}`,
    });
  const add = (number) => show([...without(number), number].slice(-MOST_LAYERS));
  return [
    opening(
      "Layers",
      "A document's layer holds the word pairs that mark it most, and every word keeps its place from the word map. A grey line that is missing from a picture proves nothing; only the red ones are differences. Choose a line to read its sentences.",
    ),
    h("div.controls", documentPicker("add", "Add a layer", null, add), chosen.map(remover)),
    legend(areasAmong(map.words)),
    h(
      "div.columns.layers",
      chosen.map((number) => panel(number, layers.get(number).mapped, without(number), has, map)),
    ),
  ];
}
