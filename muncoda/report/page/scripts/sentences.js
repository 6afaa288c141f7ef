// Quotations, and the dialog that shows the real sentences behind a word or pair. A term is a list of one or two words.
import { cypherPanel, shellLine, termCypher } from "./cypher.js";
import { corpus, pairKey, part, written } from "./data.js";
import { command, counted, empty, folded, h, hint, joined, own, whole } from "./dom.js";
import { documentLink, linkToDocument, wordLink } from "./route.js";

const MOST_SENTENCES = 12;
const LETTER = "[\\p{L}\\p{M}]";
const escaped = (text) => text.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&");
let loading;

async function load() {
  const [pool, spellings] = await Promise.all([part("sentences"), part("spellings")]);
  const [first, second, documents] = pool.pairs;
  return {
    ...pool,
    spellings,
    places: new Map(pool.numbers.map((number, place) => [number, place])),
    holders: new Map(documents.map((count, pair) => [pairKey(first[pair], second[pair]), count])),
  };
}

export function sentencePool() {
  loading ??= load();
  return loading;
}

export const termText = (term) => term.map(written).join(" + ");
export const noQuotes = () =>
  empty("This report was made without the documents' sentences (", command("--no-quotes"), ").");

function quotationAt(pool, place, words) {
  const wanted = new Set(
    words.flatMap((word) => [corpus.words[word], ...pool.spellings[word]]).flatMap((s) => s.split(" ")),
  );
  const longestFirst = [...wanted].sort((a, b) => b.length - a.length).map(escaped);
  const pieces = pool.text[place]
    .split(new RegExp(`(?<!${LETTER})(${longestFirst.join("|") || "$^"})(?!${LETTER})`, "iu"))
    .map((piece) => (wanted.has(piece) || wanted.has(piece.toLowerCase()) ? h("mark", piece) : piece));
  const page = pool.pages[place];
  const [owner, path] = [pool.documents[place], pool.paths[pool.files[place]]];
  // Mostly the file's name is the document's, and says both.
  const source = path.startsWith(corpus.names[owner])
    ? linkToDocument(owner, path)
    : [documentLink(owner), " · ", own(path)];
  return h("blockquote", h("p", { dir: "auto" }, pieces), h("cite", source, page != null && `, page ${page}`));
}

/** A sentence by its number in the corpus, with these words marked. */
export const quotation = (pool, number, words = []) => quotationAt(pool, pool.places.get(number), words);

/** Up to `most` sentences with a term: first those of the favoured documents, and one of each document before more. */
export function quotationsWith(pool, term, favoured, most) {
  const seen = new Map();
  const found = [];
  pool.words.forEach((words, place) => {
    if (!term.every((word) => words.includes(word))) return;
    const owner = pool.documents[place];
    seen.set(owner, (seen.get(owner) ?? 0) + 1);
    found.push({ place, rank: seen.get(owner) + (favoured.includes(owner) ? 0 : 3) });
  });
  found.sort((a, b) => a.rank - b.rank);
  return found.slice(0, most).map(({ place }) => quotationAt(pool, place, term));
}

export function evidence(pool, term, favoured, most) {
  const quotations = quotationsWith(pool, term, favoured, most);
  const line = command(shellLine("evidence", ...term.map((word) => corpus.words[word])));
  const none = corpus.quotes ? empty("None of the sentences that this report carries has it.") : noQuotes();
  return [
    quotations.length ? quotations : none,
    h("p.note", "The report carries a selection. For every sentence: ", line),
  ];
}

export async function showSentences(term, favoured = []) {
  const pool = await sentencePool();
  const holders = pool.holders.get(pairKey(term[0], term[1]));
  const dialog = document.querySelector("dialog");
  const body = h(
    "div",
    h("form", { method: "dialog" }, h("button", "Close")),
    h("h2", { id: "sentences-title" }, own(termText(term))),
    hint(
      holders && `In ${whole(holders)} of ${counted(corpus.names.length, "document")}. `,
      "More on ",
      joined(term.map(wordLink)),
      ".",
    ),
    evidence(pool, term, favoured, MOST_SENTENCES),
    folded("Cypher", () => cypherPanel(termCypher("sentences", term))),
  );
  dialog.replaceChildren(body);
  dialog.showModal();
  dialog.scrollTop = 0;
}

/** A word or pair that opens its sentences. */
export function termButton(term, favoured, remark) {
  const button = { type: "button", "aria-haspopup": "dialog", onclick: () => showSentences(term, favoured) };
  return h("button.term", button, own(termText(term)), remark && h("small", remark));
}
