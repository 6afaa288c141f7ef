// The words and phrases that one document has and another lacks. A test holds this to `peculiar_terms`.
import { corpus, documentOf, label } from "page/corpus.js";
import { part, summed } from "page/data.js";
import { counted, whole } from "page/dom.js";
import { find } from "page/search/finding.js";

/** A document's count of each word and phrase that it has. A word's number is also its number as a term. */
export async function usesOf(number) {
  const { terms, counts } = await part(`uses/${number}`);
  return new Map(summed(terms).map((term, at) => [term, counts[at]]));
}

/** Whether no sentence of a document has all these words, also among those that the layers do not count. */
async function lacks(number, words) {
  if (!corpus.quotes) return true;
  const found = await Promise.all(words.map((word) => find(corpus.words[word])));
  const [first, ...rest] = found.map(({ sentences }) => sentences.filter((own) => documentOf(own) === number));
  return !first.some((sentence) => rest.every((own) => own.includes(sentence)));
}

/** No word comes twice, so that one phrase cannot fill the list. */
export async function peculiarTerms(number, other, limit) {
  const [{ phrases, appeal, bound }, uses, theirs] = await Promise.all([part("terms"), usesOf(number), usesOf(other)]);
  const size = corpus.words.length;
  const merit = (term) => Math.sqrt(uses.get(term)) * appeal[term];
  const chosen = [];
  const taken = new Set();
  for (const term of [...uses.keys()].filter((own) => !theirs.has(own)).sort((a, b) => merit(b) - merit(a))) {
    const words = term < size ? [term] : phrases.map((column) => column[term - size]);
    if (words.some((word) => taken.has(word)) || !(await lacks(other, words))) continue;
    for (const word of [...words, ...(bound[term] ?? [])]) taken.add(word);
    if (chosen.push({ words, uses: uses.get(term) }) === limit) break;
  }
  return chosen.sort((a, b) => b.uses - a.uses);
}

/** `absence_notes`: why a document may only seem to lack what another has. */
export function absenceNotes(number, other) {
  const [{ unreadPages, keptWords }, theirs] = [corpus.documents[number], corpus.documents[other].keptWords];
  const lengths = `${whole(keptWords)} content words against ${whole(theirs)} in ${label(other)}`;
  return [
    unreadPages > 0 &&
      `Warning: ${label(number)} has ${counted(unreadPages, "unread page")}, and what it seems to lack may stand there.`,
    2 * keptWords < theirs && `Warning: ${label(number)} is much shorter (${lengths}), so it lacks much.`,
  ].filter(Boolean);
}
