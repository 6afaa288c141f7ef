// Where the reader is. It lives in the address, so that Back works and a link leads to the same place.
import { corpus, written } from "./data.js";
import { choice, h, own } from "./dom.js";

export function here() {
  const [view, query] = location.hash.slice(1).split("?");
  return { view, choices: new URLSearchParams(query) };
}

export const address = (view, choices = {}) => `#${view}?${new URLSearchParams(choices)}`;

/** The present address with one choice changed. A list gives the choice several values. */
export function changed(name, values) {
  const { view, choices } = here();
  choices.delete(name);
  for (const value of [values].flat()) choices.append(name, value);
  return address(view, choices);
}

export function visit(target) {
  location.hash = target;
}

export const choose = (name) => (value) => visit(changed(name, value));

export const documentAddress = (number) => address("document", { document: corpus.names[number] });
export const compareAddress = (a, b) => address("compare", { a: corpus.names[a], b: corpus.names[b] });
export const wordAddress = (word) => address("words", { word: corpus.words[word] });

export const linkToDocument = (number, text) => h("a", { href: documentAddress(number) }, own(text));
export const documentLink = (number) => linkToDocument(number, corpus.names[number]);
export const wordLink = (word) => h("a.word", { href: wordAddress(word) }, own(written(word)));

export function documentChoice(id, label, chosen, onChoose = choose(id), blank = null) {
  const options = corpus.names.map((name) => [name, name]);
  return choice(id, label, blank ? [["", blank], ...options] : options, corpus.names[chosen], onChoose);
}

/** Changes the address without drawing the view again. */
export function remember(target) {
  history.replaceState(null, "", target);
  document.querySelector("nav [aria-current]").href = target;
}
