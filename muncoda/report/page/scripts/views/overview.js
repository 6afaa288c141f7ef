// What was read.
import { corpus } from "../data.js";
import { card, command, counted, folded, h, hint, joined, opening, own, table, tiles, whole } from "../dom.js";
import { documentLink } from "../route.js";
import { saveTable } from "../saving.js";
import { termText } from "../sentences.js";

const LISTED = 200;
const ONWARD = [
  ["#common", "What they share"],
  ["#alike", "Which are alike"],
  ["#compare", "Why"],
  ["#document", "What each leaves out"],
];

function documentRows(numbers) {
  const columns = corpus.colourings;
  const row = (number) => {
    const { sentences, words, pairs, coverage, cautions } = corpus.documents[number];
    const values = columns.map(({ levels, codes }) => levels[codes[number]]);
    return [documentLink(number), ...values, sentences, words, pairs, coverage, cautions.length];
  };
  const names = ["sentences", "words", "pairs in its layer", "coverage", "warnings"];
  return [["document", ...columns.map((column) => column.name), ...names], ...numbers.map(row)];
}

function warningsCard() {
  const { warnings, skipped, documents } = corpus;
  const warned = [...documents.keys()].filter((number) => documents[number].cautions.length);
  if (!warnings.length && !skipped.length && !warned.length) {
    return card("Warnings about the files", hint("None: every file was read, and nothing odd was found."));
  }
  const each = () => warned.map((number) => [documentLink(number), documents[number].cautions.join(" ")]);
  const item = (warning) => h("li", warning);
  return h(
    "section.card.warnings",
    h("h2", "Warnings about the files"),
    warnings.length > 0 && h("ul", warnings.map(item)),
    skipped.length > 0 && [h("h3", "Not read, and so in none of the results"), table([["file", "why"], ...skipped])],
    warned.length > 0 &&
      folded(`Warnings by document (${whole(warned.length)})`, () => table([["document", "warning"], ...each()])),
  );
}

function settingsCard() {
  const rows = (settings) => [
    ["setting", "value", "meaning"],
    ...settings.map(([flag, value, meaning]) => [command(flag), value, meaning]),
  ];
  const [given, usual] = corpus.settings;
  return card(
    "Settings",
    hint("The values behind this report, whether they were given or chosen from the documents."),
    table(rows(given)),
    folded("Settings that were left as they come", () => table(rows(usual))),
  );
}

function findings() {
  const { shared, closest, clusters } = corpus.findings;
  const onward = (href, text) => [" ", h("a", { href }, `${text} →`)];
  const largest = `the largest of ${counted(clusters[0], "document")}`;
  return [
    shared.length
      ? ["Most of the documents speak of ", joined(shared.map((term) => h("em", own(termText(term))))), "."]
      : ["No word stands in more than half of the documents."],
    clusters.length > 1
      ? [`By what they write about, they fall into ${clusters.length} clusters, ${largest}.`]
      : ["They do not fall into separate clusters."],
    closest && ["The two most alike are ", documentLink(closest[0]), " and ", documentLink(closest[1]), "."],
    ["Each has pairs of its own, and may be silent on what its neighbours discuss."],
  ].map((sentence, place) => sentence && h("p", sentence, onward(...ONWARD[place])));
}

export function overviewView() {
  const numbers = [...corpus.names.keys()];
  const onclick = () => saveTable("documents", documentRows(numbers));
  return [
    opening(
      "What was read",
      `Each document was turned into a network of word pairs: two words are linked when they stand in the same ${corpus.context}. This report compares those networks.`,
    ),
    tiles(corpus.totals.map(([label, count]) => [label, whole(count)])),
    card("In short", h("div.prose", findings(), h("p", h("strong", corpus.caveat)))),
    warningsCard(),
    card(
      "The documents",
      hint("Coverage runs from 0 to 1: how much of the network of all the documents this one spans."),
      table(documentRows(numbers.slice(0, LISTED))),
      numbers.length > LISTED && hint(`These are the first ${LISTED}. The CSV has all ${whole(numbers.length)}.`),
      h("div.tools", h("span", "Save"), h("button", { type: "button", onclick }, "CSV")),
    ),
    settingsCard(),
  ];
}
