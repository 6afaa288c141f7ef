// Looks up the text that two documents share.
import { corpus, documentOf, label, passagesAddress } from "page/corpus.js";
import { part, served, summed } from "page/data.js";
import { h, onward, own, percent, warning } from "page/dom.js";

const turned = (pair) => ({
  ...pair,
  first: pair.second,
  second: pair.first,
  share1: pair.share2,
  share2: pair.share1,
});

/** The pairs that share a passage, the most borrowed words first. Given a document, its own, with it as the first. */
export async function sharingPairs(number) {
  const shares = await part("shares");
  const columns = Object.keys(shares).filter((name) => Array.isArray(shares[name]) && name !== "notes");
  const row = (at) => Object.fromEntries(columns.map((name) => [name, shares[name][at]]));
  const places = [...shares.first.keys()];
  if (number == null) return places.map(row);
  // A duplicate is listed with its original alone, and shares all that its original does.
  const { original } = corpus.documents[number];
  const own = places.filter((at) => [shares.first[at], shares.second[at]].includes(original)).map(row);
  const facing = own.map((pair) => (pair.first === original ? pair : turned(pair)));
  return facing.map((pair) => ({ ...pair, first: number, second: pair.second === number ? original : pair.second }));
}

export async function sharingOf(a, b) {
  const pairs = await sharingPairs(a);
  const listed = (number) => pairs.find(({ second }) => second === number);
  const found = listed(b) ?? listed(corpus.documents[b].original);
  return found && { ...found, second: b };
}

/** The `warning` and the marked `passages` of two documents. A report has them only for some pairs. */
export async function pairDetails(a, b) {
  if (served) return part("pair", { first: corpus.names[a], second: corpus.names[b] });
  const found = (await part("pairs"))[`${Math.min(a, b)} ${Math.max(a, b)}`] ?? {};
  if (a < b) return found;
  return { ...found, passages: found.passages?.map((passage) => ({ ...passage, sides: passage.sides.toReversed() })) };
}

/** Each passage of two documents as its sentences on both sides. */
export async function passageSentences(a, b) {
  const { first1, first2, more1, more2 } = await part("ranges");
  const both = [a, b].map((number) => corpus.documents[number].original);
  const run = (first, more) => Array.from({ length: more + 1 }, (_, at) => first + at);
  return summed(first1).flatMap((first, at) => {
    const owners = [documentOf(first), documentOf(first2[at])];
    if (!owners.every((owner) => both.includes(owner))) return [];
    const sides = [run(first, more1[at]), run(first2[at], more2[at])];
    return [owners[0] === both[0] ? sides : sides.reverse()];
  });
}

export const KINDS = { borrowed: "borrowed", template: "a template", duplicate: "the same text" };

/** What to say beside the likeness of two documents, if they share text; with `briefly`, only if they share much. */
export async function sharedTextRemark(a, b, briefly = false) {
  const pair = await sharingOf(a, b);
  if (!pair) return null;
  const notable = Math.max(pair.share1, pair.share2) >= (await part("shares")).notable;
  const link = onward(passagesAddress(a, b), "Read the shared text");
  const said = notable && (await pairDetails(a, b)).warning;
  if (said) return warning(said, " ", link);
  if (briefly && !notable) return null;
  const what = pair.kind === "template" ? ", mostly a template that others have too" : "";
  const shares = [
    percent(pair.share1),
    " of the words of ",
    own(label(a)),
    " and ",
    percent(pair.share2),
    " of those of ",
    own(label(b)),
  ];
  return h("p.note", "Shared text makes up ", shares, `${what}. `, link);
}
