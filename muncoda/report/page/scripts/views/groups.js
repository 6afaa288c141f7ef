// Groups and trends, by cluster or by a metadata column.
import { shellLine, termCypher } from "../cypher.js";
import { corpus, part } from "../data.js";
import { card, choice, command, counted, empty, h, opening, own, percent } from "../dom.js";
import { bars } from "../pictures/bars.js";
import { colouringNamed } from "../pictures/colours.js";
import { figure } from "../pictures/figure.js";
import { choose } from "../route.js";
import { showSentences, termButton, termText } from "../sentences.js";

const GROUPS_AT_ONCE = 8;

/** A pair is [term, its share here, its share elsewhere, q]. */
function contrastFigure({ column, pairs, here, elsewhere, members, ...frame }) {
  const item = ([term, value, against, q]) => ({
    label: termText(term),
    value,
    against,
    text: `${percent(value)} vs ${percent(against)}`,
    faint: q > column.level,
  });
  const doubtful = pairs.some((pair) => pair[3] > column.level);
  const onPick = (row) => showSentences(pairs[row][0], members);
  return figure({
    ...frame,
    reading: `The bar is the share of ${here} that have the pair; the tick is that of ${elsewhere}.${doubtful ? " A pale bar may be chance." : ""}`,
    query: () => pairs.map(([term]) => [termText(term), termCypher("trend", term, { column: column.name })]),
    draw: (width) => bars({ items: pairs.map(item), width, axis: "share of documents", most: 1, onPick }),
    rows: () => [
      ["pair", `share of ${here}`, `share of ${elsewhere}`, "q (false discovery rate)"],
      ...pairs.map(([term, ...numbers]) => [termButton(term, members), ...numbers]),
    ],
  });
}

function groupFigure(column, { name, size, pairs }) {
  const { levels, codes } = colouringNamed(column.name);
  const members = [...codes.keys()].filter((number) => levels[codes[number]] === name);
  return contrastFigure({
    column,
    pairs,
    members,
    name: `group-${column.name}-${name}`,
    here: "its documents",
    elsewhere: "all the others",
    title: [column.name === "cluster" && "Cluster ", own(name), h("small", ` ${counted(size, "document")}`)],
  });
}

function trendFigure(column, direction, title) {
  const pairs = column[direction];
  if (!pairs.length) return null;
  return contrastFigure({
    column,
    pairs,
    name: `${direction}-${column.name}`,
    here: "the later documents",
    elsewhere: "the earlier ones",
    title: [title, own(column.name)],
  });
}

function tested(column, choices) {
  const { name, groups } = column;
  const start = Math.max(
    0,
    groups.findIndex((group) => group.name === choices.get("group")),
  );
  const shown = [...groups.slice(start), ...groups.slice(0, start)].slice(0, GROUPS_AT_ONCE);
  const options = groups.map((group) => [group.name, `${group.name} (${group.size})`]);
  const label = `Show ${GROUPS_AT_ONCE} of the ${groups.length} groups, from`;
  return [
    card(
      ["Does ", own(name), " matter?"],
      h(
        "div.prose",
        column.notes.map((note) => h("p", note)),
      ),
    ),
    h("div.columns", trendFigure(column, "rising", "Rising with "), trendFigure(column, "falling", "Falling with ")),
    groups.length > GROUPS_AT_ONCE &&
      h("div.controls", choice("group", label, options, groups[start].name, choose("group"))),
    h(
      "div.columns",
      shown.map((group) => groupFigure(column, group)),
    ),
  ];
}

export async function groupsView(choices) {
  const columns = await part("groups");
  const column =
    columns.find(({ name }) => name === choices.get("column")) ?? columns.find(({ why }) => !why) ?? columns[0];
  const options = columns.map(({ name }) => [name, name]);
  const bare = ["The documents have no metadata, so there are only the clusters, and no trends. Add it with "];
  return [
    opening(
      "Groups and trends",
      "Whether documents of one kind write alike, and which pairs mark each kind. Documents are counted, not uses, so one long document cannot decide it.",
    ),
    h("div.controls", choice("column", "Group by", options, column.name, choose("column"))),
    corpus.colourings.length === 1 && empty(bare, command("--metadata FILE"), "."),
    column.why ? empty(column.why) : tested(column, choices),
    h("p.note", "For the tests in full: ", command(shellLine("groups", column.name))),
  ];
}
