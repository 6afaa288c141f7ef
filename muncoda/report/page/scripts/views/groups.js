// Whether a column of the metadata shows in the documents: each group's themes, and those that rise and fall.
import { choice } from "page/choosers.js";
import { allDocuments, corpus, documentLinks, themeLink } from "page/corpus.js";
import { part } from "page/data.js";
import { card, chips, counted, empty, folded, growing, h, notes, opening, own, percent } from "page/dom.js";
import { quoteOnTheme, termButton, themeCount, themePairs } from "page/evidence.js";
import { choose, placeOfChoice } from "page/route.js";

const [SHOWN, GROUPS] = [3, 12];

/** `members` are null for all documents. `against` words what a rate is set against. */
async function findings({ themes, pairs }, members, level, against) {
  const unsure = (q) => (q > level ? ", which may be chance" : "");
  const finding = async ({ theme, rate, other, q, quote }) => {
    const count = themeCount(theme, members, (own) => counted(own, "sentence") + (members ? "" : " in all"));
    const rates = h(
      "small",
      count,
      ` (${percent(rate / 100)}, against ${percent(other / 100)} ${against}${unsure(q)})`,
    );
    return h(
      "div.finding",
      h("h3", themeLink(theme), rates),
      await themePairs(theme, [members]),
      await quoteOnTheme(theme, quote),
    );
  };
  const pair = ({ words, share, other, q }) =>
    termButton(words, members, `in ${percent(share)} against ${percent(other)}${unsure(q)}`);
  return [
    await Promise.all(themes.slice(0, SHOWN).map(finding)),
    themes.length > SHOWN &&
      folded(counted(themes.length - SHOWN, "more theme"), () => Promise.all(themes.slice(SHOWN).map(finding))),
    pairs.length > 0 &&
      (themes.length
        ? folded("Word pairs, by the share of documents that have them", () => chips(pairs.map(pair)))
        : chips(pairs.map(pair))),
  ];
}

export async function groupsView(choices) {
  const columns = corpus.testable;
  const place = placeOfChoice(choices, "column", columns) ?? 0;
  const found = await part(`groups/${place}`);
  const { levels, titles = levels, codes } = corpus.colourings.find(({ name }) => name === columns[place]);
  const head = [
    opening(
      "Groups",
      "The themes to which a group gives more room than the other documents do. A percentage is the mean share of a document's sentences.",
    ),
    h(
      "div.controls",
      choice(
        "column",
        "Group by",
        columns.map((name) => [name, name]),
        columns[place],
        choose("column"),
      ),
      columns.length === 1 &&
        h(
          "div.remarks",
          notes(["The documents have no metadata that forms groups, so only the clusters can be shown."]),
        ),
    ),
  ];
  if (found.why) return [head, empty(found.why)];
  const group = async (about) => {
    const code = levels.indexOf(about.name);
    const members = allDocuments.filter((number) => codes[number] === code);
    const listed = folded(counted(members.length, "document"), () => h("p", documentLinks(members)));
    return card(own(titles[code]), listed, await findings(about, members, found.level, "in the rest"));
  };
  const trend = async (title, about) =>
    about.themes.length + about.pairs.length > 0 &&
    card(title, await findings(about, null, found.level, "in the earlier half"));
  return [
    head,
    h(
      "section.card.prose",
      found.verdict.map((sentence) => h("p", sentence)),
      found.notes.length > 0 && folded("Notes on the tests", () => notes(found.notes)),
    ),
    h(
      "div.columns",
      await trend("Rising in the later half", found.rising),
      await trend("Falling in the later half", found.falling),
    ),
    await growing(found.groups, GROUPS, group, "div.columns"),
  ];
}
