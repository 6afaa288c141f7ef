// Who shares text with whom, and the passages of two documents side by side.
import { KINDS, pairDetails, passageSentences, sharingOf, sharingPairs } from "page/answers/shared-text.js";
import {
  chosenDocument,
  compareAddress,
  corpus,
  documentLink,
  documentPicker,
  label,
  passagesAddress,
} from "page/corpus.js";
import { part } from "page/data.js";
import { card, counted, empty, growing, h, hint, notes, onward, opening, own, percent, warning } from "page/dom.js";
import { markedText, noQuotes, quotation, source } from "page/quotes.js";
import { address } from "page/route.js";
import { cell, shareCell, table } from "page/table.js";

const AT_ONCE = 15;

async function passages(both, marked) {
  if (!corpus.quotes) return noQuotes();
  if (marked) {
    const side = ({ text, file, page }, at) =>
      h("blockquote", h("p", { dir: "auto" }, markedText(text)), source({ document: both[at], file, page }));
    const passage = ({ kind, words, same, sides }) =>
      h(
        "div.finding",
        h("p.note", `${counted(words, "word")}, ${percent(same)} the same; ${KINDS[kind]}`),
        h("div.sides", sides.map(side)),
      );
    const borrowedFirst = marked.toSorted((a, b) => (a.kind === "template") - (b.kind === "template"));
    return [
      hint("Changed words are marked. Borrowed passages come before those of a template."),
      await growing(borrowedFirst, AT_ONCE, passage),
    ];
  }
  const passage = async (sides) =>
    h("div.finding", h("div.sides", await Promise.all(sides.map((own) => quotation(own, { joint: " " })))));
  return [
    hint(
      "These are the whole sentences in which the passages lie. A report marks the changed words only for the pairs that borrow most.",
    ),
    await growing(await passageSentences(...both), AT_ONCE, passage),
  ];
}

async function pairView(a, b) {
  const head = [
    opening(
      ["Text that ", documentLink(a), " and ", documentLink(b), " share"],
      onward(address("shared-text"), "All documents that share text"),
    ),
    h("div.controls", documentPicker("document", "Document", a), documentPicker("other", "With", b)),
  ];
  if (a === b) return [head, empty("Choose two different documents.")];
  const [pair, details, { complete }] = [await sharingOf(a, b), await pairDetails(a, b), await part("shares")];
  if (!pair && !details.passages?.length) {
    return [
      head,
      empty(
        complete
          ? "They share no passage."
          : "They share no passage, unless it is of a template that many documents have.",
      ),
    ];
  }
  const shares = pair && [
    `${counted(pair.passages, "passage")}: ${percent(pair.share1)} of the words of `,
    own(label(a)),
    `, and ${percent(pair.share2)} of those of `,
    own(label(b)),
    ". ",
    pair.earlier != null && [own(label(pair.earlier)), " is the earlier, which does not show who copied whom. "],
  ];
  const same = corpus.documents[a].original === corpus.documents[b].original;
  return [
    head,
    details.warning && warning(details.warning),
    card(
      "Side by side",
      h("p", shares, onward(compareAddress(a, b), "Compare their themes")),
      same ? empty("They have the same text.") : await passages([a, b], details.passages),
    ),
  ];
}

export async function sharedTextView(choices) {
  if (choices.has("other")) return pairView(chosenDocument(choices), chosenDocument(choices, "other"));
  const [pairs, { notes: remarks }] = [await sharingPairs(), await part("shares")];
  const dated = pairs.some(({ earlier }) => earlier != null);
  const row = (pair) => [
    documentLink(pair.first),
    documentLink(pair.second),
    cell(
      pair.passages,
      h("span.unbroken", onward(passagesAddress(pair.first, pair.second), counted(pair.passages, "passage"))),
    ),
    shareCell(pair.share1),
    shareCell(pair.share2),
    pair.borrowed_words,
    pair.words,
    h("span.unbroken", KINDS[pair.kind]),
    ...(dated ? [pair.earlier == null ? null : label(pair.earlier)] : []),
  ];
  const heads = [
    "document",
    "with",
    "side by side",
    "of its words",
    "of the other's",
    "borrowed words",
    "all shared words",
    "mostly",
    ...(dated ? ["earlier"] : []),
  ];
  return [
    opening("Shared text", "Passages that stand in two documents or more, even with some words changed."),
    pairs.length
      ? card(
          `${counted(pairs.length, "pair")} of documents`,
          hint("Those with the most borrowed words come first."),
          table([heads, ...pairs.map(row)], { name: "shared-text" }),
          notes(remarks),
        )
      : empty(remarks.join(" ")),
  ];
}
