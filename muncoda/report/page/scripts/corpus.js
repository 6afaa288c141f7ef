// What every view needs. Documents, themes, words and sentences are known everywhere by their numbers.
import { picker } from "page/choosers.js";
import { part, runOf } from "page/data.js";
import { h, joined, own } from "page/dom.js";
import { address, choose } from "page/route.js";

export const corpus = await part("corpus");
export const allDocuments = [...corpus.names.keys()];
export const allThemes = [...corpus.themes.names.keys()];

const numbers = new Map([corpus.labels, corpus.names].flatMap((names) => names.map((name, number) => [name, number])));
/** By its name or its label. */
export const documentNamed = (name) => numbers.get(name);
export const documentOf = (sentence) => runOf(corpus.documentStarts, sentence);
export const label = (number) => corpus.labels[number];
export const themeName = (theme) => corpus.themes.names[theme];
/** A word with its capitals. `corpus.words` has it as the graph does. */
export const written = (word) => corpus.capitals[word] ?? corpus.words[word];
export const termText = (words) => words.map(written).join(" + ");

export const documentAddress = (number) => address("document", { document: corpus.names[number] });
export const compareAddress = (a, b) => address("compare", { document: corpus.names[a], other: corpus.names[b] });
export const passagesAddress = (a, b) => address("shared-text", { document: corpus.names[a], other: corpus.names[b] });
export const themeAddress = (theme) => address("theme", { theme: themeName(theme) });
export const searchAddress = (typed) => address("search", { for: typed });

export const documentLink = (number) => h("a", { href: documentAddress(number) }, own(label(number)));
/** A list of documents is parted by semicolons if a label has a comma of its own. */
export const DOCUMENT_JOINT = corpus.labels.some((own) => own.includes(",")) ? "; " : ", ";
export const documentLinks = (listed) => joined(listed.map(documentLink), DOCUMENT_JOINT);
export const themeLink = (theme) => h("a", { href: themeAddress(theme) }, own(themeName(theme)));
export const wordLink = (word) => h("a", { href: searchAddress(written(word)) }, own(written(word)));

/** Finds a document by its label or its name. */
export function documentPicker(id, title, chosen, onPick = (number) => choose(id)(corpus.names[number])) {
  const options = allDocuments.map((value) => ({ value, text: label(value), also: corpus.names[value] }));
  options.sort((a, b) => a.text.localeCompare(b.text));
  return picker(id, title, options, chosen, onPick);
}

/** The number of a document that the address names. An unknown name is an error that offers the known ones. */
export function namedInAddress(name, key) {
  if (numbers.has(name)) return numbers.get(name);
  const error = new Error(`There is no document “${name}” here.`);
  error.remedy = documentPicker(key, "Choose another", null);
  throw error;
}

export const chosenDocument = (choices, key = "document", otherwise = corpus.closest?.[0] ?? 0) =>
  choices.has(key) ? namedInAddress(choices.get(key), key) : otherwise;

/** The similarity of two documents, from the lower triangle of a measure's matrix. */
export function similarityOf(matrix, a, b) {
  const [row, column] = [matrix?.rows[a] ?? -1, matrix?.rows[b] ?? -1];
  return row < 0 || column < 0 ? null : matrix.triangle[Math.max(row, column)][Math.min(row, column)] / matrix.scale;
}
