// Sentences as quotations, alone or as the list behind a count.
import { choice } from "page/choosers.js";
import { corpus, documentLink, documentOf, label } from "page/corpus.js";
import { foldedCypher } from "page/cypher.js";
import { part, runOf } from "page/data.js";
import { openDialog } from "page/dialog.js";
import { button, counted, empty, growing, h, hint, joined, notes, own, whole } from "page/dom.js";
import { hooked } from "page/hooks.js";
import { saveTable } from "page/saving.js";

const AROUND = 3; // sentences of context on each side
const AT_ONCE = 20;
const UNSPACED = ["chinese", "japanese"].includes(corpus.language);
const LETTER = "[\\p{L}\\p{M}]";

export const noQuotes = () => empty("This report was made without the documents' sentences.");

/** A sentence and where it stands. Its text is empty if the report is too large to carry it. */
export async function sentenceAt(sentence) {
  const { text, pages } = await part(`sentences/${Math.floor(sentence / corpus.block)}`);
  const at = sentence % corpus.block;
  const file = corpus.paths[runOf(corpus.fileStarts, sentence)];
  return { sentence, text: text[at], page: pages[at], file, document: documentOf(sentence) };
}

const escaped = (text) => text.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&");

/** A term is a list of tokens as they are written, or of the words of a phrase, which small words may part. */
async function patternOf(terms) {
  if (!terms.length) return null;
  const { spellings } = await part("vocabulary");
  const ways = (word) => [corpus.words[word], ...spellings[word]].sort((a, b) => b.length - a.length).map(escaped);
  const pattern = (term) =>
    typeof term[0] === "string"
      ? term.map(escaped).join("(?:['’]s)?[\\s'’–-]*")
      : term.map((word) => `(?:${ways(word).join("|")})`).join("[\\s–-]*(?:\\p{L}{1,4} ){0,2}");
  const any = terms.toSorted((a, b) => b.length - a.length).map(pattern);
  return new RegExp(UNSPACED ? `(${any.join("|")})` : `(?<!${LETTER})(${any.join("|")})(?!${LETTER})`, "iu");
}

const withMarks = (pieces) => pieces.map((piece, place) => (place % 2 ? h("mark", piece) : piece));
/** Text with its marked words in « ». */
export const markedText = (text) => withMarks(text.split(/«([^«»]*)»/));

/** The line under a quotation. The file is named where it says more than the document's name does. */
export function source(place, ...more) {
  const { document: number, file, page } = place;
  const named = corpus.documents[number].files > 1 || page != null;
  const where = [documentLink(number), named && own(file), page != null && `page ${page}`];
  return h("cite", joined(where.filter(Boolean), " · "), more, hooked("quote", place));
}

async function context(first, last) {
  const file = runOf(corpus.fileStarts, first);
  const range = (start, stop) => Array.from({ length: stop - start }, (_, at) => sentenceAt(start + at));
  const before = range(Math.max(corpus.fileStarts[file], first - AROUND), first);
  const after = range(last + 1, Math.min(corpus.fileStarts[file + 1], last + 1 + AROUND));
  const span = async (side) =>
    h("span.context", " ", (await Promise.all(side)).map(({ text }) => text || "…").join(" "), " ");
  return Promise.all([span(before), span(after)]);
}

/** A sentence, or a list of sentences from one place, with these terms marked. It can show what stands around it. */
export async function quotation(sentences, { terms = [], joint = " … " } = {}) {
  if (!corpus.quotes || sentences == null) return null;
  const places = await Promise.all([sentences].flat().map(sentenceAt));
  const pattern = await patternOf(terms);
  const text = places
    .map((place) => place.text || "(This sentence is not among those that the report carries.)")
    .join(joint);
  return citedText(places, pattern ? withMarks(text.split(pattern)) : text);
}

/** The same for a text that is at hand. Its places are as `sentenceAt` gives them. */
export function citedText(places, content) {
  const paragraph = h("p", { dir: "auto" }, content);
  const toggle = async () => {
    const opens = toggler.ariaExpanded !== "true";
    const [before, after] = await context(places[0].sentence, places.at(-1).sentence);
    for (const span of paragraph.querySelectorAll(".context")) span.remove();
    if (opens) paragraph.prepend(before);
    if (opens) paragraph.append(after);
    toggler.ariaExpanded = String(opens);
  };
  const toggler = button("In context", toggle, { class: "opener", "aria-expanded": "false" });
  return h("blockquote", paragraph, source(places[0], toggler));
}

export const quotations = (sentences, options) => Promise.all(sentences.map((own) => quotation(own, options)));

async function saveSentences(items) {
  const row = async (item) => {
    const places = await Promise.all([item].flat().map(sentenceAt));
    return [label(places[0].document), places[0].file, places[0].page, places.map(({ text }) => text).join(" … ")];
  };
  saveTable("sentences", [["document", "file", "page", "text"], ...(await Promise.all(items.map(row)))]);
}

/** Every one of these sentences, or of these paragraphs or sections (lists of sentences), with a choice of document. */
export async function sentenceList(items, { terms, unit = "sentence", query, remarks = [], id = "within" } = {}) {
  if (!corpus.quotes) return noQuotes();
  const byDocument = Map.groupBy(items, (item) => documentOf([item].flat()[0]));
  const list = h("div.sentences");
  let shown = items;
  const fill = async (chosen) => {
    shown = chosen === "" ? items : byDocument.get(Number(chosen));
    list.replaceChildren(...(await growing(shown, AT_ONCE, (item) => quotation(item, { terms }))));
  };
  await fill("");
  const options = [...byDocument].map(([number, own]) => [number, `${label(number)} (${whole(own.length)})`]);
  options.sort((a, b) => a[1].localeCompare(b[1]));
  const where = byDocument.size === 1 ? own(label([...byDocument.keys()][0])) : counted(byDocument.size, "document");
  return [
    h(
      "div.controls",
      hint(h("strong.count", counted(items.length, unit)), items.length > 0 && [" in ", where]),
      byDocument.size > 1 && choice(id, "Only those of", [["", "All documents"], ...options], "", fill),
      items.length > 0 &&
        h(
          "div.tools",
          h("span", "Save"),
          button("CSV", () => saveSentences(shown)),
        ),
    ),
    notes([...remarks, corpus.selection].filter(Boolean)),
    list,
    query && foldedCypher(query),
  ];
}

export async function showSentences(title, items, options) {
  openDialog(title, await sentenceList(items, { ...options, id: "dialog-within" }));
}
