// Why two documents are alike, in a line or two.
import { sharedTextRemark } from "page/answers/shared-text.js";
import { sharedThemes } from "page/answers/themes.js";
import { compareAddress, documentLink, themeLink } from "page/corpus.js";
import { part } from "page/data.js";
import { chips, h, joined, onward, score } from "page/dom.js";
import { termButton } from "page/evidence.js";

const REASONS = 4;

/** The words and phrases that make them alike, where the page has them. */
export async function sharedWords(a, b) {
  const [first, second] = await Promise.all([a, b].map((number) => part(`document/${number}`)));
  return chips((first?.sharedWords[b] ?? second?.sharedWords[a] ?? []).map((words) => termButton(words, [a, b])));
}

export async function reasons(a, b) {
  const shared = (await sharedThemes(a, b)).slice(0, REASONS);
  const why = shared.length ? h("p.reasons", joined(shared.map(themeLink), "; ")) : await sharedWords(a, b);
  return [why || h("p.note", "They share no theme."), await sharedTextRemark(a, b, true)];
}

/** A document's nearest, given as [other, similarity], each with the reasons. */
export async function neighborList(number, nearest) {
  const item = async ([other, value]) =>
    h(
      "li",
      h("strong", documentLink(other)),
      h("small", score(value), " · ", onward(compareAddress(number, other), "compare")),
      await reasons(number, other),
    );
  return h("ol.neighbors", await Promise.all(nearest.map(item)));
}
