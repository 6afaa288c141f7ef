// Why two documents are alike, and where they differ.
import { cypher, shellLine } from "../cypher.js";
import { corpus, documentNamed, pairKey, similarityOf, unpackedParts } from "../data.js";
import { card, chips, command, empty, h, hint, notes, opening, own, percent, score, tiles, whole } from "../dom.js";
import { bars } from "../pictures/bars.js";
import { markOf } from "../pictures/colours.js";
import { figure } from "../pictures/figure.js";
import { compareAddress, documentChoice, documentLink, visit } from "../route.js";
import { noQuotes, quotation, quotationsWith, sentencePool, termButton, termText } from "../sentences.js";

const compareLine = (both) => command(shellLine("compare", ...both.map((number) => corpus.names[number])));
const termChips = (terms, both) => terms.map((term) => termButton(term, both));

function reasonsCard({ reasons }, both, pool) {
  const quotations = () => both.map((number) => quotationsWith(pool, reasons[0], [number], 1));
  return card(
    "What they share",
    hint("The words and pairs that do most to make them alike. Choose one to read it in a sentence."),
    chips(termChips(reasons, both), "They have no word in common."),
    reasons.length > 0 && (corpus.quotes ? h("div.columns", quotations()) : noQuotes()),
  );
}

function peculiarCard({ peculiar, notes: warnings }, number, other) {
  const side = Number(number > other);
  const chip = ([term, uses]) => termButton(term, [number], `${whole(uses)}×`);
  return card(
    ["Only in ", documentLink(number)],
    hint("What it dwells on, and ", own(corpus.names[other]), " has in no sentence."),
    chips(peculiar[side].map(chip), "Nothing: the other has all its words and phrases."),
    notes(warnings[side]),
  );
}

function themesFigure({ themes, shares, likeness }, both) {
  const rows = [...themes, { name: "all the rest", area: 0, terms: [] }];
  const item = ({ name, area }, row) => ({
    label: name,
    value: shares[row],
    text: percent(shares[row]),
    mark: markOf(corpus.areas, area - 1),
  });
  const [document1, document2] = both.map((number) => corpus.names[number]);
  return figure({
    name: `themes-${document1}-${document2}`,
    title: "By subject area",
    reading: `A longer bar adds more to their direct likeness (${score(likeness)}), which counts shared words and pairs alone.`,
    draw: (width) => bars({ items: rows.map(item), width, axis: "share of their direct likeness" }),
    rows: () => [
      ["subject area", "share", "main words and pairs"],
      ...rows.map(({ name, terms }, row) => [name, shares[row], terms.map(termText).join(", ")]),
    ],
    query: () =>
      ["words", "pairs"].map((kind) => [`shared ${kind}`, cypher(`shared-${kind}`, { document1, document2 })]),
  });
}

function themeCard({ name, terms, quotes }, both, pool) {
  const ordered = both[0] < both[1] ? quotes : quotes.toReversed();
  const quotations = ordered.map((number) => quotation(pool, number, terms.flat()));
  return [h("h3", own(name)), chips(termChips(terms, both)), quotes.length > 0 && h("div.columns", quotations)];
}

function comparison(found, both, pool, { themeNeighbors }) {
  const noThemes = `The split by subject area is here only for each document and its ${themeNeighbors} nearest. For these two: `;
  return [
    reasonsCard(found, both, pool),
    h("div.columns", peculiarCard(found, ...both), peculiarCard(found, ...both.toReversed())),
    !found.themes && empty(noThemes, compareLine(both)),
    found.themes?.length > 0 && [
      themesFigure(found, both),
      card(
        "Subject by subject",
        found.themes.map((theme) => themeCard(theme, both, pool)),
      ),
    ],
  ];
}

function notCompared(both, pages, { neighbors }) {
  const wordless = both.find((number) => !pages[number]);
  if (wordless != null) return empty(own(corpus.names[wordless]), " has no pair of words, so it cannot be compared.");
  const apart = (number) => {
    const terms = pages[number].distinctive.map(([term]) => term);
    return card(["What sets ", documentLink(number), " apart from all"], chips(termChips(terms, [number]), "Nothing."));
  };
  const reason = `With this many documents, the report holds the reasons for each one and its ${neighbors} nearest. For other pairs it has the scores, and what sets each apart. For the rest, run `;
  return [empty(reason, compareLine(both)), h("div.columns", both.map(apart))];
}

export async function compareView(choices) {
  const [[comparisons, pages, all], pool] = await Promise.all([
    unpackedParts("comparisons", "documents", "measures"),
    sentencePool(),
  ]);
  const measures = all.filter((measure) => measure.order);
  const matrices = await unpackedParts(...measures.map(({ name }) => `matrix-${name}`));
  const a = documentNamed(choices.get("a")) ?? corpus.findings.closest?.[0] ?? 0;
  const b = documentNamed(choices.get("b")) ?? all[0].nearest?.[a][0]?.[0] ?? (a + 1) % corpus.names.length;
  const found = comparisons.pairs[pairKey(a, b)];
  const scores = measures.map(({ label, nearest }, at) => {
    const listed = nearest[a].find(([other]) => other === b)?.[1];
    return [label, score(similarityOf(matrices[at], a, b) ?? listed)];
  });
  const pick = (a, b) => visit(compareAddress(a, b));
  return [
    opening("Why two documents are alike", corpus.caveat),
    h(
      "div.controls",
      documentChoice("a", "Compare", a, (name) => pick(documentNamed(name), b)),
      documentChoice("b", "With", b, (name) => pick(a, documentNamed(name))),
    ),
    a === b
      ? empty("These are the same document. Choose two different ones.")
      : [
          tiles([...scores, ...(found ? [["Sentences shared word for word", whole(found.passages)]] : [])]),
          found ? comparison(found, [a, b], pool, comparisons) : notCompared([a, b], pages, comparisons),
        ],
  ];
}
