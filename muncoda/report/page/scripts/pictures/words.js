// Words as the points of a picture, coloured by subject area.
import { corpus, written } from "../data.js";
import { visit, wordAddress } from "../route.js";
import { markOf } from "./colours.js";
import { scatter } from "./scatter.js";
import { lines } from "./text.js";

export const areaOf = (word) => markOf(corpus.areas, corpus.areas.codes[word]).level;
export const areasAmong = (words) => ({ ...corpus.areas, codes: words.map((word) => corpus.areas.codes[word]) });

/** A word is { id, x, y, weight }; an edge is [word, word, weight]. Heavier words are larger and labelled first. */
export function wordNetwork({ words, edges, width, height, extent, faded }) {
  const heaviest = Math.max(...words.map((word) => word.weight));
  const largest = Math.min(1, width / 700);
  const point = (word) => {
    const [share, code] = [Math.sqrt(word.weight / heaviest) * largest, corpus.areas.codes[word.id]];
    const label = written(word.id);
    const look = { radius: 3 + 14 * share, size: Math.round(10 + 8 * share), faded: faded?.(code) };
    return { ...word, ...look, code, label, hover: lines(label, areaOf(word.id)) };
  };
  const points = new Map(words.toSorted((a, b) => b.weight - a.weight).map((word) => [word.id, point(word)]));
  const links = edges.map(([first, second, weight]) => [points.get(first), points.get(second), weight]);
  const onPick = (word) => visit(wordAddress(word));
  const look = { colouring: corpus.areas, centred: true };
  return scatter({ points: [...points.values()], links, ...look, width, height, extent, onPick });
}
