// Any two documents: the themes that both dwell on, where each says more, and the words that only one has.
import { sharedTextRemark } from "page/answers/shared-text.js";
import { sharedThemes, stressedThemes } from "page/answers/themes.js";
import { absenceNotes, peculiarTerms } from "page/answers/words.js";
import {
  allDocuments,
  chosenDocument,
  corpus,
  documentLink,
  documentPicker,
  label,
  similarityOf,
  themeLink,
} from "page/corpus.js";
import { part } from "page/data.js";
import {
  card,
  chips,
  counted,
  empty,
  growing,
  h,
  hint,
  notes,
  opening,
  own,
  percent,
  score,
  tiles,
  whole,
} from "page/dom.js";
import { bestQuote, termButton, themeCount, themePairs } from "page/evidence.js";
import { noQuotes } from "page/quotes.js";
import { sharedWords } from "page/views/reasons.js";

const [THEMES, PECULIAR] = [5, 8];
const sentences = (count) => counted(count, "sentence");

async function sharedCard(both) {
  const [themes, words] = [await sharedThemes(...both), await sharedWords(...both)];
  const used = new Set();
  const side = async (theme, number) =>
    h(
      "div",
      h("p.note", own(label(number)), ": ", themeCount(theme, [number], sentences)),
      await bestQuote(theme, number, used),
    );
  const finding = async (theme) =>
    h(
      "div.finding",
      h("h3", themeLink(theme)),
      await themePairs(
        theme,
        both.map((number) => [number]),
      ),
      h("div.sides", await Promise.all(both.map((number) => side(theme, number)))),
    );
  return card(
    "What both dwell on",
    themes.length
      ? [
          hint("The best reason for their likeness comes first, with the word pairs that both use on it."),
          await growing(themes, THEMES, finding),
        ]
      : empty("They share no theme."),
    words && [h("h3", "Words and phrases that make them alike"), words],
    !corpus.quotes && noQuotes(),
  );
}

async function emphasisCard(number, other) {
  const used = new Set();
  const finding = async ({ theme, share, otherShare }) => {
    const theirs = otherShare ? [themeCount(theme, [other]), ` (${percent(otherShare)})`] : "none";
    const counts = h("small", themeCount(theme, [number], sentences), ` (${percent(share)}) against `, theirs);
    return h("div.finding", h("h3", themeLink(theme), counts), await bestQuote(theme, number, used));
  };
  const stressed = stressedThemes(number, [other]);
  return card(
    ["Where ", own(label(number)), " says more"],
    notes(absenceNotes(other, number)),
    stressed.length ? await growing(stressed, THEMES, finding) : empty("It gives no theme clearly more room."),
  );
}

/** It is filled a moment later, since a report first has to index its sentences. */
function peculiarCard(number, other) {
  const meaning = hint("No sentence of ", own(label(other)), " has the word, or both words of a pair.");
  const body = h("div", { "aria-busy": "true" }, hint("Looking…"));
  setTimeout(async () => {
    const found = await peculiarTerms(number, other, PECULIAR).catch((error) => error);
    const term = ({ words }) => termButton(words, [number]);
    body.replaceChildren(
      found instanceof Error ? empty(found.message) : chips(found.map(term), "It has no word that the other lacks."),
    );
    body.ariaBusy = "false";
  }, 100);
  return card(["Words only in ", own(label(number))], meaning, body);
}

export async function compareView(choices) {
  const [{ nearest }, ...matrices] = await Promise.all([
    part(`measure/${corpus.measures[0][0]}`),
    ...corpus.measures.map(([name]) => part(`matrix/${name}`)),
  ]);
  const a = chosenDocument(choices);
  const b = chosenDocument(choices, "other", nearest?.[a][0]?.[0] ?? (a + 1) % allDocuments.length);
  const controls = h("div.controls", documentPicker("document", "Compare", a), documentPicker("other", "With", b));
  const head = [opening([documentLink(a), " and ", documentLink(b)], corpus.caveat), controls];
  if (a === b) return [head, empty("Choose two different documents.")];
  for (const number of [a, b]) {
    if (!(await part(`document/${number}`)))
      return [head, empty(own(label(number)), " has no pair of words, so it cannot be compared.")];
  }
  const similarity = similarityOf(matrices[0], a, b);
  const nearer = allDocuments.filter((other) => other !== a && similarityOf(matrices[0], a, other) > similarity).length;
  const rank = [`Rank among those like ${label(a)}`, `${whole(nearer + 1)} of ${whole(allDocuments.length - 1)}`];
  const scores = corpus.measures.map(([, name], at) => [name, score(similarityOf(matrices[at], a, b))]);
  const ranked = similarity != null && allDocuments.length > 2 && matrices[0].order.length === allDocuments.length;
  return [
    head,
    tiles(ranked ? scores.toSpliced(1, 0, rank) : scores),
    await sharedTextRemark(a, b),
    await sharedCard([a, b]),
    corpus.themes.names.length > 0 && h("div.columns", await emphasisCard(a, b), await emphasisCard(b, a)),
    h("div.columns", peculiarCard(a, b), peculiarCard(b, a)),
  ];
}
