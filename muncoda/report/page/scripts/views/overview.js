// What the documents are about, how they group, and what to beware of.
import { sharedTextRemark, sharingPairs } from "page/answers/shared-text.js";
import { holdersOf, sentenceTotal, sharedThemes } from "page/answers/themes.js";
import {
  allDocuments,
  allThemes,
  compareAddress,
  corpus,
  documentLink,
  documentLinks,
  passagesAddress,
  themeLink,
} from "page/corpus.js";
import { openDialog } from "page/dialog.js";
import {
  card,
  counted,
  folded,
  h,
  hint,
  joined,
  notes,
  onward,
  opener,
  opening,
  percent,
  score,
  tiles,
  whole,
} from "page/dom.js";
import { hooked } from "page/hooks.js";
import { markOf, swatch } from "page/pictures/colours.js";
import { address } from "page/route.js";
import { cell, table } from "page/table.js";

const [MAIN_THEMES, MEMBERS, CLUSTERS] = [8, 6, 8];

function aboutFinding() {
  if (!allThemes.length) {
    const text = "These documents are too few, too short or too unlike to have themes. ";
    return h("p", text, onward(address("common"), "The words that they share"));
  }
  const weights = allThemes.map((theme) => holdersOf(theme).length * Math.sqrt(sentenceTotal(theme)));
  const main = allThemes.toSorted((a, b) => weights[b] - weights[a]).slice(0, MAIN_THEMES);
  const all = onward(address("themes"), `All ${counted(allThemes.length, "theme")}`);
  return h("p", "Their main themes are ", joined(main.map(themeLink), "; "), ". ", all);
}

async function closestFinding() {
  if (!corpus.closest) return null;
  const [a, b, similarity] = corpus.closest;
  const shared = (await sharedThemes(a, b)).slice(0, 4);
  const which =
    allDocuments.length === 2
      ? `Their similarity is ${score(similarity)}, where 1 is the same text. `
      : ["The two most alike are ", documentLink(a), " and ", documentLink(b), ". "];
  const why = shared.length > 0 && ["Both dwell on ", joined(shared.map(themeLink), "; "), ". "];
  return [h("p", which, why, onward(compareAddress(a, b), "Compare them")), await sharedTextRemark(a, b, true)];
}

async function borrowingFinding() {
  const pair = (await sharingPairs()).find(({ kind }) => kind === "borrowed");
  if (!pair) return null;
  const shares = ` have the most borrowed text. They share ${percent(pair.share1)} and ${percent(pair.share2)} of their words. `;
  const link = onward(passagesAddress(pair.first, pair.second), "Read it side by side");
  return h("p", documentLink(pair.first), " and ", documentLink(pair.second), shares, link);
}

function cluster({ themes, members }, code) {
  const all = () => openDialog(`Cluster ${code + 1}`, h("p", documentLinks(members)));
  const named = members.length > MEMBERS + 1 ? MEMBERS : members.length;
  return h(
    "div.cluster",
    h(
      "h3",
      swatch(markOf(corpus.colourings[0], code)),
      themes.length ? joined(themes.map(themeLink), "; ") : `Cluster ${code + 1}`,
    ),
    h(
      "p",
      h("small", `${counted(members.length, "document")}: `),
      documentLinks(members.slice(0, named)),
      members.length > named && [" and ", opener(`${whole(members.length - MEMBERS)} more`, all)],
    ),
  );
}

function clustersCard() {
  const { clusters } = corpus;
  if (clusters.length < 2 || clusters[0].members.length < 2) return null;
  const grid = (start, stop) => h("div.clusters", clusters.map(cluster).slice(start, stop));
  return card(
    `They fall into ${clusters.length} clusters`,
    hint(
      "Each is named by the themes to which it gives more room than the rest do. ",
      onward(address("alike"), "See them on the map"),
    ),
    grid(0, CLUSTERS),
    clusters.length > CLUSTERS && folded("The smaller clusters", () => grid(CLUSTERS)),
  );
}

function warningsCard() {
  const { warnings, skipped, documents } = corpus;
  const warned = allDocuments.filter((number) => documents[number].cautions.length);
  if (!warnings.length && !skipped.length && !warned.length) {
    return card("Good to know", hint("Every file was read, and nothing odd was found."));
  }
  const each = () => warned.map((number) => [documentLink(number), documents[number].cautions.join(" ")]);
  const item = (notice) => h("li", notice.text, " ", hooked("warning", notice));
  return h(
    "section.card.warnings",
    h("h2", "Good to know"),
    warnings.length > 0 && h("ul", warnings.map(item)),
    skipped.length > 0 && [h("h3", "Not read, and so in none of the results"), table([["file", "why"], ...skipped])],
    warned.length > 0 &&
      folded(`By document (${whole(warned.length)})`, () => table([["document", "remark"], ...each()])),
  );
}

function documentsCard() {
  const columns = corpus.colourings.filter(({ name }) => name !== corpus.labelColumn);
  const named = corpus.labelColumn != null;
  const row = (number) => {
    const { sentences, words, coverage } = corpus.documents[number];
    const values = columns.map(({ levels, titles = levels, codes }) => titles[codes[number]]);
    return [
      documentLink(number),
      ...(named ? [corpus.names[number]] : []),
      ...values,
      sentences,
      words,
      cell(coverage, String(coverage ?? "–")),
    ];
  };
  const heads = [
    "document",
    ...(named ? ["name"] : []),
    ...columns.map(({ name }) => name),
    "sentences",
    "words",
    "coverage",
  ];
  return card(
    "The documents",
    hint(
      "Choose a heading to sort by it. Coverage, from 0 to 1, is how much of all the documents' network of words this one spans.",
    ),
    h("div.roster", table([heads, ...allDocuments.map(row)], { name: "documents" })),
  );
}

function settingsCard() {
  const [given, usual] = corpus.settings.map((rows) => () => table([["setting", "value", "meaning"], ...rows]));
  return card(
    "How this was made",
    hint(
      `Two words make a pair when they stand in one ${corpus.context}. A theme is a set of words and phrases that several documents use in like sentences. No list of subjects was given.`,
    ),
    folded("Settings that were given, or chosen from the documents", given),
    folded("Settings that were left as they come", usual),
  );
}

export async function overviewView() {
  const findings = [aboutFinding(), await closestFinding(), await borrowingFinding()];
  const remarks = notes([corpus.caveat, ...corpus.themes.notes, corpus.selection].filter(Boolean));
  return [
    opening(`What these ${whole(allDocuments.length)} documents are about`),
    h("section.card.prose", findings, remarks),
    clustersCard(),
    tiles(corpus.totals.map(([name, count]) => [name, whole(count)])),
    warningsCard(),
    documentsCard(),
    settingsCard(),
  ];
}
