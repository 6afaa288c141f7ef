// One document: what it stresses, what it leaves out, and which others are like it.
import { KINDS, sharingPairs } from "page/answers/shared-text.js";
import { stressedThemes, themeShare } from "page/answers/themes.js";
import {
  allDocuments,
  allThemes,
  chosenDocument,
  corpus,
  documentLink,
  documentLinks,
  documentPicker,
  label,
  passagesAddress,
  themeLink,
} from "page/corpus.js";
import { cypher } from "page/cypher.js";
import { allParts } from "page/data.js";
import {
  card,
  chips,
  counted,
  empty,
  folded,
  growing,
  h,
  hint,
  notes,
  onward,
  opening,
  own,
  percent,
  tiles,
  whole,
} from "page/dom.js";
import { bestQuote, quoteOnTheme, termButton, themeCount, themePairs } from "page/evidence.js";
import { hooked } from "page/hooks.js";
import { legend } from "page/pictures/colours.js";
import { figure } from "page/pictures/figure.js";
import { areasAmong, wordNetwork, wordsOf } from "page/pictures/words.js";
import { noQuotes, quotation, quotations } from "page/quotes.js";
import { cell, shareCell, table } from "page/table.js";
import { neighborList } from "page/views/reasons.js";

const [LISTED, NEAREST] = [4, 5];

async function stressesCard(number) {
  const used = new Set();
  const finding = async ({ theme, share, otherShare }) => {
    const count = themeCount(theme, [number], (own) => counted(own, "sentence"));
    const rates = h("small", count, ` (${percent(share)}, against ${percent(otherShare)} in the others)`);
    return h(
      "div.finding",
      h("h3", themeLink(theme), rates),
      await themePairs(theme, [[number]]),
      await bestQuote(theme, number, used),
    );
  };
  const stressed = stressedThemes(number, allDocuments.toSpliced(number, 1));
  const counts = corpus.themes.counts[number];
  const treated = allThemes.filter((theme) => counts[theme]).sort((a, b) => counts[b] - counts[a]);
  const row = (theme) => [
    themeLink(theme),
    cell(counts[theme], themeCount(theme, [number])),
    shareCell(themeShare(number, theme)),
  ];
  const all = () =>
    table([["theme", "sentences", "share of its sentences"], ...treated.map(row)], { name: "document-themes" });
  return card(
    "What it stresses",
    stressed.length
      ? await growing(stressed, LISTED, finding)
      : empty("It gives no theme clearly more room than the others do."),
    treated.length > 0 && hint("Shares leave out sentences with no content word, such as cells of figures."),
    treated.length > 0 && folded(`All its ${counted(treated.length, "theme")}`, all),
  );
}

async function gapsCard({ rows, peers, notes: remarks }) {
  const finding = async ({ theme, documents, corpusShare, example, nearest, doubt }) =>
    h(
      "div.finding",
      h(
        "h3",
        themeLink(theme),
        h("small", `${whole(documents)} of these ${whole(peers.length)} treat it, and ${percent(corpusShare)} of all`),
      ),
      await quoteOnTheme(theme, example),
      corpus.quotes && nearest != null && [h("p.note", "The nearest that it comes:"), await quotation(nearest)],
      doubt && notes([doubt]),
    );
  return card(
    "What it leaves out",
    peers.length > 0 && hint("Set against those most like it: ", documentLinks(peers), "."),
    await growing(rows, LISTED, finding),
    remarks.map((remark) => (rows.length ? h("p.note", remark) : empty(remark))),
  );
}

function networkFigure(number, { own: edges, words, places }) {
  if (!edges.length) return card("Its word network", empty("Its layer is empty: the filter kept none of its pairs."));
  const placeOf = (word) => {
    const [x, y] = places[words.indexOf(word)];
    return { x, y };
  };
  const colouring = areasAmong(words);
  return figure({
    name: `network-${corpus.names[number]}`,
    title: ["The word network of ", own(label(number))],
    reading: `The ${whole(edges.length)} commonest pairs of its layer. Thicker is more often. Choose a line to read its sentences.`,
    key: { colouring },
    below: legend(colouring),
    draw: (width) => wordNetwork({ words: wordsOf(edges, placeOf), edges, documents: [number], width, height: 460 }),
    rows: () => [["pair", "count"], ...edges.map(([a, b, count]) => [termButton([a, b], [number]), count])],
    query: () => cypher("strongest-pairs", { document: corpus.names[number], limit: edges.length }),
  });
}

async function sharingCard(number) {
  const pairs = await sharingPairs(number);
  const row = ({ second, share1, kind }) => [
    documentLink(second),
    shareCell(share1),
    KINDS[kind],
    onward(passagesAddress(number, second), "read"),
  ];
  return (
    pairs.length > 0 &&
    card("Text that it shares", table([["with", "of its words", "mostly", "passages"], ...pairs.map(row)]))
  );
}

export async function documentView(choices) {
  const number = chosenDocument(choices);
  const [about, layer, { nearest }] = await allParts(
    `document/${number}`,
    `layer/${number}`,
    `measure/${corpus.measures[0][0]}`,
  );
  const { title, pages, sentences, words, coverage, cautions, support } = corpus.documents[number];
  const columns = corpus.colourings.filter(({ name, codes }) => name !== corpus.labelColumn && codes[number] >= 0);
  const fact = ({ name, levels, titles = levels, codes }) =>
    h("span", h("small", own(name), " "), own(titles[codes[number]]));
  const sizes = [
    ["Pages", pages],
    ["Sentences", sentences],
    ["Words", words],
  ].filter(([, count]) => count);
  const head = [
    opening(own(label(number)), title && own(title)),
    h(
      "div.controls",
      documentPicker("document", "Document", number),
      h("div.labels", columns.map(fact)),
      hooked("document", number),
    ),
    cautions.length > 0 && notes([cautions.join(" ")]),
  ];
  if (!about) return [head, empty("It has no pair of words, so it cannot be compared.")];
  const near = nearest?.[number].slice(0, NEAREST) ?? [];
  const pair = ([both, uses, holders]) =>
    termButton(both, [number], `${whole(uses)}×${holders === 1 ? ", only here" : ""}`);
  const [findings, neighbors, summary, sharing] = await Promise.all([
    allThemes.length > 0 && Promise.all([stressesCard(number), gapsCard(about.gaps)]),
    near.length ? neighborList(number, near) : empty("It has no score."),
    corpus.quotes ? quotations(about.summary) : noQuotes(),
    sharingCard(number),
  ]);
  return [
    head,
    findings && h("div.columns", findings),
    h(
      "div.columns",
      card(
        "Most like it",
        neighbors,
        support != null && notes([`The first stayed the nearest in ${percent(support)} of the resamplings.`]),
      ),
      card(
        "In its own words",
        summary,
        h("h3", "Word pairs that it uses often, and few others do"),
        chips(about.distinctive.map(pair), "Every pair of it stands in all the documents."),
      ),
    ),
    networkFigure(number, layer),
    sharing,
    tiles([...sizes.map(([name, count]) => [name, whole(count)]), ["Coverage", String(coverage ?? "–")]]),
  ];
}
