// What was read.
import { corpus } from "../data.js";
import { card, command, folded, h, hint, joined, opening, own, score, table, tiles, whole } from "../dom.js";
import { documentLink } from "../route.js";
import { saveTable } from "../saving.js";
import { termText } from "../sentences.js";

const LISTED = 200;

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
  const two = corpus.names.length === 2;
  const finding = (view, link, ...sentence) => h("p", sentence, " ", h("a", { href: `#${view}` }, `${link}\u00a0→`));
  const terms = joined(shared.map((term) => h("em", own(termText(term)))));
  const common = shared.length
    ? [two ? "Both documents" : "Most of the documents", " speak of ", terms, "."]
    : "No word stands in more than half of the documents.";
  const grouped =
    clusters.length > 1 && clusters[0] > 1
      ? `By what they write about, they fall into ${clusters.length} clusters, the largest of ${whole(clusters[0])} documents.`
      : "They do not fall into clusters.";
  const nearest = ([a, b, similarity]) =>
    two
      ? `Their similarity is ${score(similarity)}, where 1 is the same text.`
      : ["The two most alike are ", documentLink(a), " and ", documentLink(b), "."];
  return [
    finding("common", "What they share", common),
    !two && finding("alike", "Which are alike", grouped),
    closest && finding("compare", "Why", nearest(closest)),
    finding("document", "What each leaves out", "Each has pairs of its own, and may be silent on what others discuss."),
  ];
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
      h("div.roster", table(documentRows(numbers.slice(0, LISTED)))),
      numbers.length > LISTED && hint(`These are the first ${LISTED}. The CSV has all ${whole(numbers.length)}.`),
      h("div.tools", h("span", "Save"), h("button", { type: "button", onclick }, "CSV")),
    ),
    settingsCard(),
  ];
}
