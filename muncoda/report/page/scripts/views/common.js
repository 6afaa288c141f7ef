// What the documents share.
import { termCypher } from "../cypher.js";
import { corpus, part } from "../data.js";
import { card, empty, h, hint, notes, opening, percent, whole } from "../dom.js";
import { bars } from "../pictures/bars.js";
import { legend, markOf } from "../pictures/colours.js";
import { figure } from "../pictures/figure.js";
import { noQuotes, quotation, sentencePool, showSentences, termButton, termText } from "../sentences.js";

function commonFigure({ rows, notes: remarks }) {
  const colouring = { ...corpus.areas, codes: rows.map((row) => corpus.areas.levels.indexOf(row[1])) };
  const item = ([term, , documents, share], row) => ({
    label: termText(term),
    value: share,
    text: `${whole(documents)} (${percent(share)})`,
    mark: markOf(colouring, colouring.codes[row]),
  });
  const axis = "documents that have it";
  return figure({
    name: "common-ground",
    title: "Common ground",
    reading: "A longer bar is a pair that more documents have. Choose a bar to read sentences with it.",
    colouring,
    above: legend(colouring),
    below: notes(remarks),
    draw: (width) =>
      bars({ items: rows.map(item), width, axis, most: 1, onPick: (row) => showSentences(rows[row][0]) }),
    rows: () => [
      ["pair", "subject area", "documents", "share", "count"],
      ...rows.map(([term, ...rest]) => [termButton(term), ...rest]),
    ],
    query: () => rows.map(([term]) => [termText(term), termCypher("users", term)]),
  });
}

export async function commonView() {
  const [common, pool] = await Promise.all([part("common"), sentencePool()]);
  const quotations = common.summary.map((number) => quotation(pool, number));
  const none = empty("No word stands in more than half of these documents, so they have no common ground.");
  return [
    opening(
      "What they share",
      `A pair is two words that stand in the same ${corpus.context}. These are the pairs that most of the documents have.`,
    ),
    h(
      "div.columns.wide-left",
      common.rows.length ? commonFigure(common) : card("Common ground", none),
      card(
        "In their own words",
        hint("A few real sentences that together cover the central pairs of all the documents."),
        corpus.quotes ? quotations : noQuotes(),
      ),
    ),
  ];
}
