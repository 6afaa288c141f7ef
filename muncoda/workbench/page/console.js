// The Cypher console. A query that only reads lives in the address; one that may write never does.
import { choice } from "page/choosers.js";
import { corpus } from "page/corpus.js";
import { button, card, counted, empty, folded, h, hint, notes, opening } from "page/dom.js";
import { address, changed, choose, visit } from "page/route.js";
import { table } from "page/table.js";
import { valueCell } from "workbench/answers.js";
import { change } from "workbench/changing.js";
import { action, capitalised, form, input, inWords, labelled, problem, tick } from "workbench/forms.js";
import { graphFigure } from "workbench/graph.js";
import { get, post, reloadAt, unwatched } from "workbench/session.js";

const EXAMPLE = "MATCH p = (:Document)-[c:COVERS]->(:Theme)\nRETURN p ORDER BY c.rate DESC LIMIT 40";

/** After an edit of a layer or a sentence, the library asks for a command. Here it is a button. */
const scoring = (message) =>
  message.includes("muncoda analyze") &&
  h(
    "div.buttons",
    action("Score the documents", () => change({ analyze: true })),
  );

function resultTable({ columns, rows, notes: said }) {
  const body = rows.length ? table([columns, ...rows.map((row) => row.map(valueCell))], { name: "query" }) : null;
  return [notes(said), scoring(said.join()), body ?? empty("No rows.")];
}

async function result(query, parameters, choices) {
  const expanded = choices.getAll("expand");
  let answer;
  try {
    answer = await post("cypher", { query, parameters, expanded, scene: choices.get("as") === "network" });
  } catch (error) {
    return card("No result", problem(error.message), scoring(error.message));
  }
  const hasNodes = answer.network.nodes.length > 0 || (answer.has_scene && answer.rows.length > 0);
  const shown = hasNodes ? (choices.get("as") ?? (answer.cypher === query ? "network" : "table")) : "table";
  const tab = (own) =>
    h("a", { href: changed("as", own), id: `as-${own}`, "aria-current": own === shown && "true" }, capitalised(own));
  const tabs = hasNodes && h("div.parts", { role: "group", "aria-label": "Show as" }, ["table", "network"].map(tab));
  const toggled = (id) => (expanded.includes(id) ? expanded.filter((own) => own !== id) : [...expanded, id]);
  const edit = () => visit(address("cypher", { query: answer.cypher }));
  const cypher =
    answer.cypher !== query && folded("Its Cypher", () => [h("pre", answer.cypher), button("Edit it", edit)]);
  if (shown === "table") return card(counted(answer.rows.length, "row"), tabs, resultTable(answer), cypher);
  return [tabs, graphFigure(answer.network, expanded, (id) => choose("expand")(toggled(id)))];
}

function catalogForm(query, choices, suggested) {
  const lists = { document: corpus.names, column: suggested.columns };
  const field = ({ name, type, required, meaning, default: usual }) => {
    const value = choices.get(`.${name}`) ?? (type === "document" && required ? choices.get("document") : usual);
    const shape = type === "integer" ? { type: "number", min: 0 } : { suggestions: lists[type] };
    return labelled(capitalised(inWords(name)), input(name, { value, required, ...shape }), meaning);
  };
  const run = (values) => {
    const given = Object.entries(values).filter(([, text]) => text.trim());
    visit(
      address("cypher", [["name", query.name], ["asked", "yes"], ...given.map(([name, text]) => [`.${name}`, text])]),
    );
  };
  return [h("p", query.description), form(query.parameters.map(field), "Run", run)];
}

/** The page is loaded again after a write, since anything may have changed. The result waits in the tab's storage. */
async function write(query) {
  const answer = await unwatched(() => post("cypher", { query, write: true }));
  sessionStorage.setItem("written", JSON.stringify({ query, answer: { ...answer, network: null } }));
  reloadAt(address("cypher"));
}

function editor(text) {
  const onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) area.form.requestSubmit();
  };
  const attributes = { name: "query", id: "query", rows: 6, required: true, spellcheck: "false", onkeydown };
  const area = h("textarea.code", attributes, text);
  const run = (values) => (values.write ? write(values.query) : visit(address("cypher", { query: values.query })));
  const field = h("div.wide", labelled("Cypher", area, "Ctrl+Enter runs it."));
  return form(field, "Run", run, tick("write", "Allow changes"));
}

export async function consoleView(choices) {
  const [catalog, suggested] = await Promise.all([get("catalog"), get("choices")]);
  const named = catalog.find((query) => query.name === choices.get("name"));
  const written = JSON.parse(sessionStorage.getItem("written"));
  sessionStorage.removeItem("written");
  const options = [["", "My own Cypher"], ...catalog.map(({ name }) => [name, name])];
  const chooser = choice("name", "Query", options, named?.name ?? "", (name) => visit(address("cypher", { name })));
  const typed = [...choices].filter(([key]) => key.startsWith(".")).map(([key, text]) => [key.slice(1), text]);
  const query = named ? choices.has("asked") && named.name : choices.get("query");
  return [
    opening("Cypher", "Ask the graph itself. A query cannot change it unless you tick “Allow changes”."),
    h(
      "section.card",
      h("div.controls", chooser),
      named ? catalogForm(named, choices, suggested) : editor(query ?? written?.query ?? EXAMPLE),
      !named && hint("Labels: Document, Word, Sentence, File, Theme, Topic. Return nodes or paths to see a network."),
    ),
    written && card("Result of the change", resultTable(written.answer)),
    query && (await result(query, Object.fromEntries(typed), choices)),
  ];
}
