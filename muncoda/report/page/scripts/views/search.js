// The sentences with a word or a phrase, or with several, and the documents that have them.
import { usesOf } from "page/answers/words.js";
import {
  allDocuments,
  allThemes,
  corpus,
  documentLink,
  documentLinks,
  documentOf,
  label,
  searchAddress,
  themeLink,
  wordLink,
} from "page/corpus.js";
import { cypher, foldedCypher } from "page/cypher.js";
import { part } from "page/data.js";
import {
  card,
  chips,
  counted,
  empty,
  folded,
  h,
  hint,
  joined,
  notes,
  onward,
  opener,
  opening,
  own,
  whole,
} from "page/dom.js";
import { showTerm } from "page/evidence.js";
import { noQuotes, sentenceList, showSentences } from "page/quotes.js";
import { choose } from "page/route.js";
import { find, searchTerms, together } from "page/search/finding.js";
import { vocabulary } from "page/search/index.js";
import { nearestSpellings } from "page/search/spelling.js";
import { lower, stemOf } from "page/search/typed.js";
import { barCell, table } from "page/table.js";

const searchLink = (typed) => h("a", { href: searchAddress(typed) }, own(typed));

function searchField(typed) {
  const input = h("input", { id: "typed", type: "search", value: typed, autocomplete: "off", autocapitalize: "off" });
  const onsubmit = (event) => {
    event.preventDefault();
    choose("for")(input.value);
  };
  return h(
    "form.controls",
    { role: "search", onsubmit },
    h("div.choice.wide", h("label", { for: "typed" }, "Word or phrase"), input),
    h("button", "Search"),
  );
}

/** `counts` maps documents to their count, and `shown` gives what stands for one. */
function documentsCard(counts, unit, shown) {
  const ranked = [...counts].sort((a, b) => b[1] - a[1]);
  const row = ([number, count]) => [documentLink(number), barCell(count, ranked[0][1], shown(number, count))];
  const without = allDocuments.filter((number) => !counts.has(number));
  return card(
    `In ${whole(counts.size)} of ${counted(allDocuments.length, "document")}`,
    table([["document", `${unit}s`], ...ranked.map(row)], { name: "documents-found" }),
    without.length > 0 &&
      !corpus.selection &&
      folded(`Not found in ${whole(without.length)}`, () => h("p", documentLinks(without))),
  );
}

async function neighborsCard(word) {
  const { words, layers } = await part("neighbors");
  const row = (other, at) => [wordLink(other), layers[word][at], opener("read", () => showTerm([word, other]))];
  return (
    words[word].length > 0 &&
    card(
      "Its neighbours",
      hint("The words that most documents' layers pair it with."),
      table([["word", "layers", "sentences with both"], ...words[word].map(row)], { name: "neighbours" }),
      foldedCypher(cypher("word-neighbors", { word: corpus.words[word], limit: words[word].length })),
    )
  );
}

async function nothingFound(terms, lacking) {
  const words = await vocabulary();
  const near = lacking.filter((term) => !term.includes(" ")).flatMap((term) => nearestSpellings(lower(term), words));
  const named = (lacking.length ? lacking : terms).map((term) => `“${term}”`).join(lacking.length ? " or " : " with ");
  return [
    empty(`Nothing was found for ${named}.`),
    near.length > 0 && h("div", hint("The documents do have:"), chips(near.map(searchLink))),
    notes([corpus.selection].filter(Boolean)),
  ];
}

/** Without sentences, a report still has each document's count of each word. */
async function wordCounts(terms) {
  const { known, stemmed } = await vocabulary();
  const word = stemmed.get(stemOf(terms[0], known, stemmed, () => false));
  if (terms.length > 1 || (word == null && terms[0].includes(" ")))
    return [noQuotes(), hint("So it can find single words only.")];
  if (word == null) return nothingFound(terms, terms);
  const uses = await Promise.all(allDocuments.map(async (number) => [number, (await usesOf(number)).get(word)]));
  const counts = new Map(uses.filter(([, count]) => count));
  return [
    noQuotes(),
    h(
      "div.columns",
      documentsCard(counts, "use", (_, count) => whole(count)),
      await neighborsCard(word),
    ),
  ];
}

async function results(terms) {
  const found = await Promise.all(terms.map(find));
  const { unit, items } = await together(found.map(({ sentences }) => sentences));
  if (!items.length)
    return nothingFound(
      terms,
      terms.filter((_, at) => !found[at].sentences.length),
    );
  const options = { unit, terms: found.flatMap(({ written }) => written) };
  const byDocument = Map.groupBy(items, (item) => documentOf([item].flat()[0]));
  const counts = new Map([...byDocument].map(([number, own]) => [number, own.length]));
  const title = (number) => [own(terms.join(" + ")), " in ", own(label(number))];
  const shown = (number, count) =>
    opener(whole(count), () => showSentences(title(number), byDocument.get(number), options));
  const word = found.length === 1 ? found[0].word : null;
  return h(
    "div.columns.wide-right",
    h("div.stack", documentsCard(counts, unit, shown), word != null && (await neighborsCard(word))),
    card(`The ${unit}s`, await sentenceList(items, options)),
  );
}

export async function searchView(choices) {
  const typed = choices.get("for") ?? "";
  const terms = searchTerms(typed);
  const head = [
    opening(
      "Search",
      "A word is found in all its forms, and a phrase in its order. To find several in one place, put a + between them.",
    ),
    searchField(typed),
  ];
  if (!terms.length) return [head, chips(corpus.themes.terms.slice(0, 12).map(([term]) => searchLink(term)))];
  const themes = allThemes.filter((theme) =>
    corpus.themes.terms[theme].some((term) => terms.map(lower).includes(lower(term))),
  );
  const anyOrder = corpus.quotes && terms.length === 1 && terms[0].includes(" ");
  const leads = [
    themes.length > 0 && ["It belongs to the theme ", joined(themes.map(themeLink), "; "), ". "],
    anyOrder && onward(searchAddress(terms[0].replaceAll(" ", " + ")), "Find these words in any order"),
  ].filter(Boolean);
  return [head, leads.length > 0 && hint(leads), await (corpus.quotes ? results(terms) : wordCounts(terms))];
}
