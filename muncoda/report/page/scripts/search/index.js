// A report's sentences as tokens, by the rules and exceptions that `index_part` in search.py describes.
import { corpus } from "page/corpus.js";
import { allParts, once, part, runOf, summed } from "page/data.js";

/** The word that each spelling and each stem stands for. */
export const vocabulary = once(async () => {
  const { spellings, stems } = await part("vocabulary");
  const spellingsOf = (word) => [corpus.words[word], ...spellings[word]];
  const spelt = new Map(corpus.words.flatMap((_, word) => spellingsOf(word).map((spelling) => [spelling, word])));
  const stemOfWord = (word) => stems[word] ?? corpus.words[word];
  const known = new Map([...spelt].map(([spelling, word]) => [spelling, stemOfWord(word)]));
  return { spelt, spellingsOf, known, stemmed: new Map(corpus.words.map((_, word) => [stemOfWord(word), word])) };
});

function plainForms(piece, numbers) {
  if (numbers.has(piece)) return [numbers.get(piece)];
  const both = [numbers.get(piece.slice(0, -1)), numbers.get(piece.slice(-1))];
  return both.includes(undefined) || piece.charCodeAt(piece.length - 1) > 127 ? [] : both;
}

/** Lets the page answer the reader. Unlike a timer, it is not slowed in a tab that is out of sight. */
function pause() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resume) => {
    port1.onmessage = resume;
  });
}

export const concordance = once(async () => {
  const count = corpus.documentStarts.at(-1);
  const names = Array.from({ length: Math.ceil(count / corpus.block) }, (_, block) => `sentences/${block}`);
  const [index, ...blocks] = await allParts("index", ...names);
  const numbers = new Map(index.forms.map((form, number) => [form, number]).reverse());
  const pieces = new Map(Object.entries(index.pieces));
  const irregular = new Map(summed(index.irregular.sentences).map((own, at) => [own, index.irregular.tokens[at]]));
  const formsOf = (piece) => {
    let forms = pieces.get(piece);
    if (!forms) {
      forms = plainForms(piece, numbers);
      pieces.set(piece, forms);
    }
    return forms;
  };
  // No sentence has more tokens than characters.
  const tokens = new Int32Array(blocks.flatMap((block) => block.text).reduce((sum, text) => sum + text.length, 0));
  const offsets = [0];
  for (const block of blocks) {
    for (const text of block.text) {
      let end = offsets.at(-1);
      const listed = irregular.get(offsets.length - 1);
      if (listed) for (const form of listed) tokens[end++] = form;
      else for (const piece of text.split(" ")) for (const form of formsOf(piece)) tokens[end++] = form;
      offsets.push(end);
    }
    await pause();
  }
  const spellings = index.forms.map((form, at) => index.spellings[at] ?? form.toLowerCase());
  const stems = spellings.map((spelling, at) => index.stems[at] ?? spelling);
  return {
    ...index,
    tokens: tokens.slice(0, offsets.at(-1)),
    spellings,
    formsOf,
    known: new Map(spellings.map((spelling, form) => [spelling, stems[form]])),
    stemForms: Map.groupBy(stems.keys(), (form) => stems[form]),
    stopWords: new Set(index.stopWords),
    silent: new Set(summed(index.silent)),
    repeats: new Set(summed(index.repeats)),
    sentenceAt: (place) => runOf(offsets, place),
  };
});

/** Where any of these forms stands among the tokens. */
export function placesOf({ tokens, forms }, wanted) {
  const marks = new Uint8Array(forms.length);
  for (const form of wanted) marks[form] = 1;
  const places = [];
  for (let place = 0; place < tokens.length; place++) if (marks[tokens[place]]) places.push(place);
  return places;
}

export const ascending = (numbers) => [...new Set(numbers)].sort((a, b) => a - b);

/** `Text.sentences_with` for one word. */
export async function sentencesCounting(word) {
  const [index, { spelt }] = await Promise.all([concordance(), vocabulary()]);
  const forms = [...index.spellings.keys()].filter((form) => spelt.get(index.spellings[form]) === word);
  const less = new Set(summed(index.less[word] ?? []));
  const usual = placesOf(index, forms).map(index.sentenceAt);
  const kept = usual.filter((sentence) => !index.silent.has(sentence) && !less.has(sentence));
  return ascending([...kept, ...summed(index.more[word] ?? [])]);
}
