// One document: what it says, who is near it, what sets it apart, and what it leaves out.
import { shellLine } from "../cypher.js";
import { corpus, documentNamed, pairKey, unpackedParts } from "../data.js";
import {
  card,
  command,
  empty,
  h,
  hint,
  joined,
  notes,
  opening,
  own,
  percent,
  score,
  table,
  tiles,
  whole,
} from "../dom.js";
import { markOf } from "../pictures/colours.js";
import { compareAddress, documentChoice, documentLink } from "../route.js";
import { noQuotes, quotation, sentencePool, termButton } from "../sentences.js";
import { emptyLayer, layerFigure } from "./layers.js";

function neighborsCard(number, measure, comparisons) {
  const nearest = measure.nearest?.[number].slice(0, comparisons.neighbors) ?? [];
  const neighbor = ([other, value]) => {
    const reasons = comparisons.pairs[pairKey(number, other)]?.reasons ?? [];
    const why = h("a", { href: compareAddress(number, other) }, "compare");
    return h(
      "li",
      h("strong", documentLink(other)),
      h("small", ` similarity ${score(value)} · `, why),
      h(
        "div.chips",
        reasons.map((term) => termButton(term, [number, other])),
      ),
    );
  };
  const { support } = corpus.documents[number];
  return card(
    "Its nearest neighbours, and why",
    hint(corpus.caveat),
    nearest.length ? h("ol.neighbors", nearest.map(neighbor)) : empty("It has no score, so it has no neighbours."),
    support != null && notes([`The first stayed the nearest in ${percent(support)} of the rounds of resampling.`]),
  );
}

function networkFigure(number, { own: columns, words, places: [xs, ys] }) {
  if (!words.length) return card("Its word network", emptyLayer());
  return layerFigure({
    number,
    columns,
    name: `network-${corpus.names[number]}`,
    title: "Its word network",
    keyed: true,
    places: new Map(words.map((word, at) => [word, { x: xs[at], y: ys[at] }])),
    reading: `The ${columns[0].length} strongest pairs of its layer. A thicker line joins words that stand together more often.`,
  });
}

function distinctiveCard(number, { distinctive }) {
  const row = ([term, uses, documents]) => [termButton(term, [number]), uses, documents];
  return card(
    "What sets it apart",
    hint("Pairs that it uses often and few others use. Choose one to read it in a sentence."),
    distinctive.length
      ? table([["pair", "times here", "documents with it"], ...distinctive.map(row)])
      : empty("Every pair of it stands in all the documents."),
  );
}

function gapsCard(number, { gaps, peers, notes: warnings }) {
  const row = ([term, documents, uses, source]) => [termButton(term, [source, ...peers]), documents, uses];
  const line = command(shellLine("gaps", corpus.names[number]));
  return card(
    "What it leaves out",
    hint("What its nearest neighbours discuss and it has no sentence on. It may treat the subject in other words."),
    gaps.length
      ? table([["word or pair", "neighbours with it", "their uses"], ...gaps.map(row)])
      : empty("No gap was found."),
    notes(warnings),
    peers.length > 0 && h("p.note", "Compared with ", joined(peers.map(documentLink)), ". For more: ", line),
  );
}

export async function documentView(choices) {
  const parts = unpackedParts("documents", "comparisons", "measures", "layers");
  const [[pages, comparisons, [measure], layers], pool] = await Promise.all([parts, sentencePool()]);
  const number = documentNamed(choices.get("document")) ?? 0;
  const [page, { title, sentences, words, pairs, coverage, cautions }] = [pages[number], corpus.documents[number]];
  const labels = corpus.colourings
    .filter(({ codes }) => codes[number] >= 0)
    .map((colouring) =>
      h("span", h("small", own(colouring.name)), " ", own(markOf(colouring, colouring.codes[number]).level)),
    );
  const sizes = { Sentences: whole(sentences), Words: whole(words), "Pairs in its layer": whole(pairs) };
  const summary = () => page.summary.map((sentence) => quotation(pool, sentence));
  return [
    opening(own(corpus.names[number]), title && own(title)),
    h("div.controls", documentChoice("document", "Document", number), h("div.labels", labels)),
    tiles(Object.entries({ ...sizes, "Coverage of the network, 0 to 1": score(coverage) })),
    cautions.length > 0 && h("section.card.warnings", h("h2", "Warnings"), notes(cautions)),
    page
      ? [
          card("In its own words", corpus.quotes ? summary() : noQuotes()),
          h(
            "div.columns",
            neighborsCard(number, measure, comparisons),
            networkFigure(number, layers[number]),
            distinctiveCard(number, page),
            gapsCard(number, page),
          ),
        ]
      : empty("It has no pair of words, so it cannot be compared with the others."),
  ];
}
