// Finding sentences. A served page asks Python, and a report works it out from its index.
import { corpus } from "page/corpus.js";
import { part, runOf, served, summed } from "page/data.js";
import { ascending, sentencesCounting } from "page/search/index.js";
import { match } from "page/search/matcher.js";
import { cleaned } from "page/search/typed.js";

/** The sentences with a word or phrase, the word of the vocabulary that it is, and the ways in which it is written. */
export const find = (typed) => (served ? part("search", { typed }) : match(typed));

/** The sentences in which the layers count a word. */
export const countedSentences = (word) => (served ? part("counted", { word }) : sentencesCounting(word));

/** The words and phrases of a search: each in its own quotation marks, or parted by a + that is not that of REDD+. */
export const searchTerms = (typed) =>
  typed
    .split(/["“”«»]|(?:^|\s)\+\s*|(?<=[\p{L}\p{N}])\+(?=[\p{L}\p{N}])/u)
    .map(cleaned)
    .filter((term) => /[\p{L}\p{N}\p{S}%]/u.test(term));

function inAll([first, ...others]) {
  const sets = others.map((list) => new Set(list));
  return new Set(first.filter((item) => sets.every((own) => own.has(item))));
}

/** The contexts that have a sentence of each list, as `evidence` gives them: sentences, or lists of sentences. */
export async function together(lists) {
  const steps = lists.length > 1 && (await part("contexts"));
  if (!steps) return { unit: "sentence", items: [...inAll(lists)] };
  const starts = summed(steps);
  if (corpus.context === "title") return { unit: "title", items: [...inAll([...lists, starts])] };
  const shared = inAll(lists.map((list) => list.map((sentence) => runOf(starts, sentence))));
  const grouped = Map.groupBy(ascending(lists.flat()), (sentence) => runOf(starts, sentence));
  return { unit: corpus.context, items: [...shared].map((context) => grouped.get(context)) };
}
