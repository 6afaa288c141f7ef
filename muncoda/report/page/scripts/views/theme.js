// One theme: who treats it, who does not, and in which words.
import { holdersOf, themeShare } from "page/answers/themes.js";
import { picker } from "page/choosers.js";
import {
  allDocuments,
  allThemes,
  corpus,
  documentLink,
  documentLinks,
  documentOf,
  searchAddress,
  themeName,
} from "page/corpus.js";
import { cypher, foldedCypher } from "page/cypher.js";
import { card, chips, counted, folded, h, hint, opening, own, percent, whole } from "page/dom.js";
import { themeCount, themePairs, themeSentences } from "page/evidence.js";
import { hooked } from "page/hooks.js";
import { noQuotes, quotations } from "page/quotes.js";
import { choose, placeOfChoice } from "page/route.js";
import { barCell, cell, table } from "page/table.js";

const QUOTED = 5;

function holdersCard(theme, holders) {
  const ranked = holders.toSorted((a, b) => themeShare(b, theme) - themeShare(a, theme));
  const row = (number) => [
    documentLink(number),
    cell(corpus.themes.counts[number][theme], themeCount(theme, [number])),
    barCell(themeShare(number, theme), themeShare(ranked[0], theme), percent(themeShare(number, theme))),
  ];
  const silent = allDocuments.filter((number) => !corpus.themes.counts[number][theme]);
  const caveat = hint("They may still treat it in other words, or use one of its words for something else.");
  return card(
    "Who gives it most room",
    table([["document", "sentences", "share of its sentences"], ...ranked.map(row)], { name: "theme-documents" }),
    silent.length > 0 &&
      folded(`With no sentence on it (${whole(silent.length)})`, () => [h("p", documentLinks(silent)), caveat]),
    foldedCypher(cypher("theme-documents", { theme: themeName(theme), limit: holders.length })),
  );
}

async function quotesCard(theme) {
  const { sentences, terms } = await themeSentences(theme);
  const eachDocument = [...Map.groupBy(sentences, documentOf).values()].map(([best]) => best);
  const all = themeCount(theme, null, (count) => `Read all ${counted(count, "sentence")}`);
  return card(
    "In their own words",
    corpus.quotes ? [await quotations(eachDocument.slice(0, QUOTED), { terms }), all] : noQuotes(),
  );
}

export async function themeView(choices) {
  const { names, terms } = corpus.themes;
  const theme = placeOfChoice(choices, "theme", names) ?? 0;
  if (!names.length) throw new Error("These documents have no themes.");
  const holders = holdersOf(theme);
  const options = allThemes
    .map((value) => ({ value, text: names[value] }))
    .sort((a, b) => a.text.localeCompare(b.text));
  return [
    opening(
      own(names[theme]),
      `A theme of ${whole(holders.length)} of the ${counted(allDocuments.length, "document")}.`,
    ),
    h(
      "div.controls",
      picker("theme", "Theme", options, theme, (other) => choose("theme")(names[other])),
      hooked("theme", theme),
    ),
    card(
      "Its words and phrases",
      hint(
        "A sentence counts for the theme if it has one of these and is near in meaning to the sentences on ",
        own(`“${terms[theme][0]}”`),
        ". So each may stand in more sentences and documents than the theme does. Choose one to find them all.",
      ),
      chips(terms[theme].map((term) => h("a", { href: searchAddress(term) }, own(term)))),
      h("h3", "The word pairs of its sentences"),
      hint("Each with the number of the theme's sentences that have both words."),
      await themePairs(theme, [null], 12),
    ),
    h("div.columns", holdersCard(theme, holders), await quotesCard(theme)),
  ];
}
