// The subject areas, as a table, a map of words and a heat map; and the user's own topics, if any were given.
import { choice } from "page/choosers.js";
import { allDocuments, allThemes, corpus, documentLink, documentOf, label, themeLink, wordLink } from "page/corpus.js";
import { foldedCypher } from "page/cypher.js";
import { allParts, summed } from "page/data.js";
import { openDialog } from "page/dialog.js";
import { card, counted, empty, h, hint, joined, notes, opening, own, percent, score } from "page/dom.js";
import { themeCount } from "page/evidence.js";
import { pickingLegend } from "page/pictures/colours.js";
import { figure } from "page/pictures/figure.js";
import { heatMap } from "page/pictures/heatmap.js";
import { zoomControls } from "page/pictures/scatter.js";
import { areaOf, areasAmong, wordNetwork } from "page/pictures/words.js";
import { showSentences } from "page/quotes.js";
import { choose } from "page/route.js";
import { find } from "page/search/finding.js";
import { cell, shareCell, table } from "page/table.js";
import { documentColumns, highValue } from "page/views/matrices.js";

const DEPTH =
  "Depth, from 0 to 1, is how fully a document links the area's words to others as all documents together do. It tells range, not the amount of text.";

/** The documents with the largest values in one column of a table of documents by subjects. */
const leaders = (values, column, count) =>
  allDocuments
    .filter((number) => values[number][column] > 0)
    .sort((a, b) => values[b][column] - values[a][column])
    .slice(0, count);

function leadersCells({ share, depth }, column) {
  const listed = (values, count, format) => {
    const found = leaders(values, column, count);
    const shown = found.map((number) =>
      h("span", documentLink(number), h("small", ` ${format(values[number][column])}`)),
    );
    return cell(found.map(label).join(", "), h(count > 1 ? "span.running" : "span", joined(shown, "; ")));
  };
  return [listed(share, 3, percent), listed(depth, 1, score)];
}

/** `subjects` has `names`, and `share` and `depth` as documents by subjects. `shareOf` says what the share is of. */
async function subjectsFigure({ id, title, subjects, shareOf, onPick }, choices) {
  const kind = choices.get(id) === "depth" ? "depth" : "share";
  const names = { share: `Share of its ${shareOf}`, depth: "Depth" };
  const control = choice(id, "Show", Object.entries(names), kind, choose(id));
  const { order, columns, colouring, whole, above } = await documentColumns(choices, control);
  const { share, depth } = subjects;
  const scale = {
    label: names[kind],
    low: 0,
    high: highValue(subjects[kind].flat()),
    format: kind === "share" ? percent : score,
    open: true,
  };
  const rows = subjects.names.map((text) => ({ text }));
  const value = (row, column) => subjects[kind][order[column]][row] || null;
  const describe = (row, column) =>
    `${label(order[column])}\n${subjects.names[row]}\n${percent(share[order[column]][row])} of its ${shareOf}, depth ${score(depth[order[column]][row])}`;
  const line = (name, row) =>
    order.map((number) => [name, documentLink(number), shareCell(share[number][row]), depth[number][row]]);
  return figure({
    name: id,
    title,
    reading:
      kind === "share" ? `Darker: more of the document's ${shareOf} belong to it. Choose a cell for more.` : DEPTH,
    key: { colouring, scale },
    above,
    draw: (width, state) =>
      heatMap({
        rows,
        columns,
        value,
        scale,
        describe,
        onPick: (row, column) => onPick(row, order[column]),
        width,
        state,
        whole,
      }),
    rows: () => [["subject", "document", names.share.toLowerCase(), "depth"], ...subjects.names.flatMap(line)],
  });
}

async function topicsCards(topics, choices) {
  const row = (name, topic) => [name, topics.terms[topic].join(", "), ...leadersCells(topics, topic)];
  const onPick = async (topic, number) => {
    const typed = corpus.quotes ? topics.terms[topic].flatMap((term) => term.split(" + ")) : [];
    const terms = (await Promise.all(typed.map(find))).flatMap(({ written }) => written);
    const sentences = summed(topics.found[topic]).filter((sentence) => documentOf(sentence) === number);
    return showSentences([own(topics.names[topic]), " in ", own(label(number))], sentences, { terms });
  };
  return [
    card(
      "The given topics",
      table([["topic", "its words", "largest share of their sentences", "deepest"], ...topics.names.map(row)], {
        name: "topics",
      }),
      notes([...topics.notes, DEPTH]),
      foldedCypher(topics.queries.join(";\n\n")),
    ),
    await subjectsFigure(
      { id: "topics", title: "Topics by documents", subjects: topics, shareOf: "sentences", onPick },
      choices,
    ),
  ];
}

function showArea(area, number) {
  const counts = corpus.themes.counts[number];
  const themes = allThemes
    .filter((theme) => corpus.themes.areas[theme] === area && counts[theme])
    .sort((a, b) => counts[b] - counts[a]);
  const rows = themes.map((theme) => [themeLink(theme), cell(counts[theme], themeCount(theme, [number]))]);
  const body = rows.length
    ? table([["its themes in this area", "sentences"], ...rows])
    : empty("It treats no theme of this area.");
  openDialog([own(corpus.areas.levels[area]), " in ", documentLink(number)], body);
}

function wordMapFigure({ words: numbers, x, y, sentences, links }, choices) {
  const words = numbers.map((word, at) => ({ word, x: x[at], y: y[at], weight: sentences[at] }));
  const colouring = areasAmong(numbers);
  const { element: key, fades } = pickingLegend(colouring, choices);
  const { zoom, buttons } = zoomControls(() => element.refresh());
  const element = figure({
    name: "word-map",
    title: "Word map",
    reading:
      "Words that often share a sentence lie close, and larger ones are used more. Choose a word or a line to read its sentences.",
    key: { colouring },
    above: [key, buttons],
    draw: (width) => wordNetwork({ words, edges: links, width, height: numbers.length > 60 ? 660 : 420, fades, zoom }),
    rows: () => [
      ["word", "subject area", "sentences", "x", "y"],
      ...words.map((own) => [wordLink(own.word), areaOf(own.word), own.weight, own.x, own.y]),
    ],
  });
  return element;
}

async function areasCards({ areas, uses, depth }, map, choices) {
  if (!areas.length) return empty("No layer has a pair, so there are no subject areas.");
  const shares = (row) =>
    row.map(
      (count) =>
        count /
        Math.max(
          row.reduce((sum, own) => sum + own),
          1,
        ),
    );
  const subjects = { names: corpus.areas.levels, share: uses.map(shares), depth };
  const row = ({ area, share, words }) => [
    subjects.names[area],
    shareCell(share),
    cell(words, h("span.running", own(words))),
    ...leadersCells(subjects, area),
  ];
  const heads = ["subject area", "share of all words", "central words", "largest share of their words", "deepest"];
  return [
    card(
      counted(areas.length, "subject area"),
      hint(DEPTH),
      table([heads, ...areas.map(row)], { name: "subject-areas" }),
    ),
    wordMapFigure(map, choices),
    await subjectsFigure(
      { id: "areas", title: "Subject areas by documents", subjects, shareOf: "words", onPick: showArea },
      choices,
    ),
  ];
}

export async function subjectsView(choices) {
  const [subjects, map, topics] = await allParts("subjects", "word-map", "topics");
  return [
    opening(
      "Subject areas",
      "Words that keep company form a subject area, named by its three most central words. Each theme lies in one.",
    ),
    topics?.names.length > 0 && (await topicsCards(topics, choices)),
    await areasCards(subjects, map, choices),
  ];
}
