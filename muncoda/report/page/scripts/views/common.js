// What most of the documents say.
import { holdersOf } from "page/answers/themes.js";
import { allDocuments, corpus, themeLink } from "page/corpus.js";
import { part } from "page/data.js";
import { card, chips, counted, empty, growing, h, hint, opening, whole } from "page/dom.js";
import { quoteOnTheme, termButton, themeCount, themePairs } from "page/evidence.js";
import { noQuotes, quotations } from "page/quotes.js";

async function commonTheme([theme, sentence]) {
  const holders = `in ${whole(holdersOf(theme).length)} of ${counted(allDocuments.length, "document")} · `;
  const count = themeCount(theme, null, (own) => counted(own, "sentence"));
  return h(
    "div.finding",
    h("h3", themeLink(theme), h("small", holders, count)),
    await themePairs(theme, [null]),
    await quoteOnTheme(theme, sentence),
  );
}

export async function commonView() {
  const { themes, pairs, summary, notes, pairNotes = [] } = await part("common");
  const pair = ([words, documents]) => termButton(words, null, `in ${whole(documents)}`);
  const [findings, quotes] = await Promise.all([
    growing(themes, 8, commonTheme),
    corpus.quotes ? quotations(summary) : noQuotes(),
  ]);
  return [
    opening("Common ground", "The themes and word pairs that more than half of the documents have."),
    h(
      "div.columns.wide-left",
      card(
        "Themes that most of them treat",
        themes.length ? [hint(notes.join(" ")), findings] : empty(notes.join(" ")),
      ),
      h(
        "div.stack",
        card(
          "Word pairs that most of them use",
          hint(pairNotes.join(" ")),
          chips(pairs.map(pair), "No word stands in more than half of them."),
        ),
        card("In their own words", quotes),
      ),
    ),
  ];
}
