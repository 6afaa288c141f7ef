// Counts that open exactly the sentences that they count: those of a word, a pair or a theme.
import { corpus, documentOf, label, termText, themeLink, themeName } from "page/corpus.js";
import { cypher } from "page/cypher.js";
import { part, summed } from "page/data.js";
import { openDialog } from "page/dialog.js";
import { button, chips, h, opener, own, whole } from "page/dom.js";
import { noQuotes, quotation, showSentences } from "page/quotes.js";
import { countedSentences, together } from "page/search/finding.js";

const WINDOW_NOTE = "Pairs are counted by windows of words. These are all the sentences that have both words.";

/** `documents` is a list of them, or null for all. */
const within = (documents) => {
  const wanted = new Set(documents);
  return (item) => !documents || wanted.has(documentOf([item].flat()[0]));
};
const titled = (subject, documents) => [subject, documents?.length === 1 && [" in ", own(label(documents[0]))]];

function termQuery(words, documents, limit) {
  if (documents?.length > 1 || (words.length > 1 && !["sentence", "window"].includes(corpus.context))) return null;
  const given = { document: documents ? corpus.names[documents[0]] : null, limit };
  const [word1, word2] = words.map((word) => corpus.words[word]);
  return word2
    ? cypher("pair-sentences", { word1, word2, ...given })
    : cypher("word-sentences", { word: word1, ...given });
}

/** The sentences, or wider contexts, in which the layers count a word or pair. */
export async function showTerm(words, documents = null) {
  const title = titled(own(termText(words)), documents);
  if (!corpus.quotes) return openDialog(title, noQuotes());
  const found = await together(await Promise.all(words.map(countedSentences)));
  const items = found.items.filter(within(documents));
  const remarks = words.length > 1 && corpus.context === "window" ? [WINDOW_NOTE] : [];
  const query = termQuery(words, documents, items.length);
  return showSentences(title, items, { terms: words.map((word) => [word]), unit: found.unit, query, remarks });
}

const chip = (text, remark, onclick) =>
  button([own(text), remark != null && h("small", remark)], onclick, {
    class: "term",
    title: `Read the sentences with ${text.replace(" + ", " and ")}`,
    "aria-haspopup": "dialog",
  });

export const termButton = (words, documents, remark) => chip(termText(words), remark, () => showTerm(words, documents));

/** A theme's sentences in these documents, the best to quote first. */
export async function themeSentences(theme, documents = null) {
  const { sentences, words } = await part(`theme/${theme}`);
  return { sentences: sentences.filter(within(documents)), terms: words };
}

export async function showTheme(theme, documents = null) {
  const { sentences, terms } = await themeSentences(theme, documents);
  return showSentences(titled(themeLink(theme), documents), sentences, { terms });
}

/** The number of a theme's sentences in these documents, as a button. */
export function themeCount(theme, documents, text = whole) {
  const count = (documents ?? [...corpus.names.keys()]).reduce((sum, own) => sum + corpus.themes.counts[own][theme], 0);
  return count ? opener(text(count), () => showTheme(theme, documents)) : text(0);
}

/** This sentence with the theme's terms marked. */
export const quoteOnTheme = async (theme, sentence) => quotation(sentence, await themeSentences(theme, []));

/** A document's best sentence on a theme; if it can be, one that is not among the `used` ones, which it joins. */
export async function bestQuote(theme, number, used = new Set()) {
  const { sentences, terms } = await themeSentences(theme, [number]);
  const best = sentences.find((sentence) => !used.has(sentence)) ?? sentences[0];
  used.add(best);
  return quotation(best, { terms });
}

async function showThemePair(theme, words, documents) {
  const title = titled([own(termText(words)), ", on ", own(themeName(theme))], documents);
  if (!corpus.quotes) return openDialog(title, noQuotes());
  const holding = (await Promise.all(words.map(countedSentences))).map((own) => new Set(own));
  const { sentences } = await themeSentences(theme, documents);
  const items = sentences.filter((sentence) => holding.every((own) => own.has(sentence)));
  return showSentences(title, items, { terms: words.map((word) => [word]) });
}

/** The theme's main word pairs that every side has in its sentences on it. A side is some documents, or null for all. */
export async function themePairs(theme, sides, most = 3) {
  const documents = sides.includes(null) ? null : sides.flat();
  const counted = (await part(`theme/${theme}`)).pairs.map(({ words, documents: steps, counts }) => {
    const holders = summed(steps);
    const on = (side) =>
      counts.reduce((sum, count, at) => (!side || side.includes(holders[at]) ? sum + count : sum), 0);
    return { words, counts: sides.map(on) };
  });
  const shared = counted.filter(({ counts }) => counts.every(Boolean)).slice(0, most);
  const total = (counts) => whole(counts.reduce((sum, count) => sum + count));
  return chips(
    shared.map(({ words, counts }) =>
      chip(termText(words), total(counts), () => showThemePair(theme, words, documents)),
    ),
  );
}
