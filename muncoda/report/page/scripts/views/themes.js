// All the themes, and which document gives how much room to which.
import { holdersOf, themeShare } from "page/answers/themes.js";
import {
  allDocuments,
  allThemes,
  corpus,
  documentLink,
  label,
  themeAddress,
  themeLink,
  themeName,
} from "page/corpus.js";
import { card, counted, empty, h, hint, opening, own, percent } from "page/dom.js";
import { showTheme, themeCount } from "page/evidence.js";
import { figure } from "page/pictures/figure.js";
import { heatMap } from "page/pictures/heatmap.js";
import { barCell, cell, shareCell, table } from "page/table.js";
import { documentColumns, highValue } from "page/views/matrices.js";

const TERMS = 5;
const { counts, terms, areas } = corpus.themes;

function themesCard() {
  const row = (theme) => {
    const holders = holdersOf(theme);
    const leader = holders.reduce((a, b) => (themeShare(b, theme) > themeShare(a, theme) ? b : a));
    const total = holders.reduce((sum, number) => sum + counts[number][theme], 0);
    return [
      themeLink(theme),
      cell(
        terms[theme].join(", "),
        h("span.running", own(terms[theme].slice(0, TERMS).join(", ") + (terms[theme].length > TERMS ? ", …" : ""))),
      ),
      barCell(holders.length, allDocuments.length, holders.length.toLocaleString("en")),
      cell(total, themeCount(theme, null)),
      documentLink(leader),
    ];
  };
  const heads = ["theme", "its words and phrases", "documents", "sentences", "gives it most room"];
  return card(
    counted(allThemes.length, "theme"),
    hint(
      "The clearest come first. A theme counts only the sentences that are clearly about it; a search finds every use of a word. Choose a theme to see who treats it, or a count to read the sentences.",
    ),
    table([heads, ...allThemes.map(row)], { name: "themes" }),
  );
}

async function matrixFigure(choices) {
  const { order, columns, colouring, whole, above } = await documentColumns(choices);
  const themes = allThemes.toSorted((a, b) => areas[a] - areas[b]);
  const rows = themes.map((theme) => ({ text: themeName(theme), href: themeAddress(theme) }));
  const high = highValue(order.flatMap((number) => themes.map((theme) => themeShare(number, theme))));
  const scale = { label: "of the document's sentences", low: 0, high, format: percent, root: true, open: true };
  const value = (row, column) => themeShare(order[column], themes[row]) || null;
  const describe = (row, column) =>
    `${label(order[column])}\n${themeName(themes[row])}: ${counted(counts[order[column]][themes[row]], "sentence")} (${percent(value(row, column) ?? 0)})`;
  const onPick = (row, column) => showTheme(themes[row], [order[column]]);
  const line = (theme, number) => [
    themeName(theme),
    label(number),
    counts[number][theme],
    shareCell(themeShare(number, theme)),
  ];
  return figure({
    name: "themes-by-documents",
    title: "Themes by documents",
    reading: "Darker: more of the document's sentences are on the theme. White: none is. Choose a cell to read them.",
    key: { colouring, scale },
    above,
    draw: (width, state) => heatMap({ rows, columns, value, scale, describe, onPick, width, state, whole }),
    rows: () => [
      ["theme", "document", "sentences", "share of its sentences"],
      ...themes.flatMap((theme) => order.map((number) => line(theme, number))),
    ],
  });
}

export async function themesView(choices) {
  const head = opening("Themes", "The subjects that these documents treat, found from their own words.");
  if (!allThemes.length) return [head, empty("These documents are too few, too short or too unlike to have themes.")];
  return [head, themesCard(), await matrixFigure(choices)];
}
