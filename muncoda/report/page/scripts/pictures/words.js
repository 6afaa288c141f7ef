// Networks of words, coloured by subject area. A word leads to a search for it, and a line to its pair's sentences.
import { corpus, searchAddress, termText, written } from "page/corpus.js";
import { whole } from "page/dom.js";
import { showTerm } from "page/evidence.js";
import { markOf } from "page/pictures/colours.js";
import { scatter } from "page/pictures/scatter.js";

const LARGE_WORDS = 15;

export const areaOf = (word) => corpus.areas.levels[corpus.areas.codes[word]];

/** The subject areas as a colouring of these words alone. */
export const areasAmong = (words) => ({ ...corpus.areas, codes: words.map((word) => corpus.areas.codes[word]) });

/** The words of some edges, each with the sum of its edges' counts. `placeOf` gives a word's x and y. */
export function wordsOf(edges, placeOf) {
  const weights = new Map();
  for (const [a, b, count] of edges) for (const word of [a, b]) weights.set(word, (weights.get(word) ?? 0) + count);
  return [...weights].map(([word, weight]) => ({ word, weight, ...placeOf(word) }));
}

/** A word is { word, x, y, weight }, and an edge is two words, a count and perhaps a colour. */
export function wordNetwork({ words, edges, documents = null, fades = () => false, ...picture }) {
  const ranked = words.toSorted((a, b) => b.weight - a.weight);
  const places = new Map(ranked.map(({ word }, place) => [word, place]));
  const points = ranked.map(({ word, x, y, weight }, rank) => {
    const size = Math.sqrt(weight / ranked[0].weight);
    const code = corpus.areas.codes[word];
    const look = {
      radius: 2.5 + 6 * size,
      size: 10.5 + 3 * size,
      mark: markOf(corpus.areas, code),
      faded: fades(code),
    };
    return {
      x,
      y,
      large: rank < LARGE_WORDS,
      label: written(word),
      title: written(word),
      href: searchAddress(written(word)),
      ...look,
    };
  });
  const most = Math.max(...edges.map(([, , count]) => count));
  const links = edges.map(([a, b, count, colour]) => ({
    from: places.get(a),
    to: places.get(b),
    colour,
    width: 0.8 + (3 * count) / most,
    title: `${termText([a, b])}: ${whole(count)}`,
    onPick: () => showTerm([a, b], documents),
  }));
  return scatter({ points, links, ...picture });
}
