// What the documents are about: the subject areas as a map of words, and each document's share in each topic.
import { cypher } from "../cypher.js";
import { corpus, unpackedParts } from "../data.js";
import { card, choice, counted, empty, folded, h, notes, opening, percent, score, table } from "../dom.js";
import { colouringChoice, colouringNamed, legend } from "../pictures/colours.js";
import { figure } from "../pictures/figure.js";
import { heatMap } from "../pictures/heatmap.js";
import { lines } from "../pictures/text.js";
import { areaOf, areasAmong, wordNetwork } from "../pictures/words.js";
import { choose, documentAddress, documentLink, visit, wordLink } from "../route.js";

const SCALES = {
  share: ["Share of its sentences", "Darker: more of the document's sentences hold one of the topic's words."],
  depth: ["Depth in its layer", "Darker: the document's layer holds more of the network around the topic's words."],
};

function wordMapFigure({ words: ids, x, y, sentences, links }, choices) {
  const words = ids.map((id, at) => ({ id, x: x[at], y: y[at], weight: sentences[at] }));
  const colouring = areasAmong(ids);
  const picked = colouring.levels.indexOf(choices.get("area"));
  const faded = (code) => picked >= 0 && code !== picked;
  return figure({
    name: "word-map",
    title: "Word map",
    reading:
      "Words that often share a sentence lie close, and larger ones are used more. Pick a subject area to see it alone, drag a box to zoom, or choose a word.",
    colouring,
    above: legend(colouring, picked < 0 ? null : picked, (code) => choose("area")(colouring.levels[code] ?? [])),
    draw: (width) => wordNetwork({ words, edges: links, width, height: ids.length > 60 ? 660 : 420, faded }),
    rows: () => [
      ["word", "subject area", "sentences", "x", "y"],
      ...words.map((word) => [wordLink(word.id), areaOf(word.id), word.weight, word.x, word.y]),
    ],
    query: () =>
      colouring.levels.map((name, code) => [
        name,
        cypher("subject-words", { word: corpus.words[ids[colouring.codes.indexOf(code)]] }),
      ]),
  });
}

function topicsFigure(topics, order, choices) {
  const scale = choices.get("scale") === "depth" ? "depth" : "share";
  const colouring = colouringNamed(choices.get("colour"));
  const sorted = choices.get("colour") ? order.toSorted((a, b) => colouring.codes[a] - colouring.codes[b]) : order;
  const labels = sorted.map((number) => corpus.names[number]);
  const rows = { colouring, labels, codes: sorted.map((number) => colouring.codes[number]) };
  const cell = (number, topic) => ["sentences", "share", "depth"].map((name) => topics[name][number][topic]);
  const describe = (row, topic) => {
    const [sentences, share, depth] = cell(sorted[row], topic);
    const numbers = `${counted(sentences, "sentence")} (${percent(share)}), depth ${score(depth)}`;
    return lines(labels[row], topics.names[topic], numbers);
  };
  const wordsOf = (topic) => topics.terms[topic].join(", ");
  const listed = () => table([["topic", "words"], ...topics.names.map((name, topic) => [name, wordsOf(topic)])]);
  const options = Object.entries(SCALES).map(([name, [label]]) => [name, label]);
  const values = sorted.map((number) => topics[scale][number]);
  const onPick = (row) => visit(documentAddress(sorted[row]));
  return figure({
    name: "topics",
    title: topics.given ? "Documents by topic" : "Documents by subject area",
    reading: SCALES[scale][1],
    colouring,
    above: [
      h(
        "div.controls",
        choice("scale", "Show", options, scale, choose("scale")),
        colouringChoice(choices.get("colour")),
      ),
      legend(colouring),
    ],
    below: [notes(topics.notes), folded("The words that were counted", listed)],
    draw: (width) =>
      heatMap({ rows, columns: topics.names, values, range: [0], width, scale: SCALES[scale][0], describe, onPick }),
    rows: () => [
      ["document", "topic", "sentences", "share", "depth"],
      ...sorted.flatMap((number) =>
        topics.names.map((name, topic) => [documentLink(number), name, ...cell(number, topic)]),
      ),
    ],
    query: () => topics.names.map((name, topic) => [name, cypher("topic-users", topics.queries[topic])]),
  });
}

export async function subjectsView(choices) {
  const [{ map, topics }, [measure]] = await unpackedParts("subjects", "measures");
  const order = [...new Set([...(measure.order ?? []), ...corpus.names.keys()])];
  return [
    opening(
      "Subjects",
      "Words that keep company form subject areas. Each area is named by its three most central words.",
    ),
    map.words.length
      ? wordMapFigure(map, choices)
      : card("Word map", empty("No layer has a pair, so there are no subject areas.")),
    topics.names.length > 0 && topicsFigure(topics, order, choices),
  ];
}
