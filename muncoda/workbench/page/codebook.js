// The matrix of documents by topics, and adding topics.
import { redraw } from "page/app.js";
import { documentLink } from "page/corpus.js";
import { request } from "page/data.js";
import { card, counted, folded, h, hint, notes, opening, own } from "page/dom.js";
import { address } from "page/route.js";
import { cell, table } from "page/table.js";
import { action, fileButton, form, labelled, problem } from "workbench/forms.js";
import { download, get, post, withValues } from "workbench/session.js";
import { topicEditor } from "workbench/topics.js";

const EXAMPLE = "Early warning systems\nPollution: pollut*, oil spill, plastic + ocean";
const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

async function addTopics(name, body) {
  await request(withValues("codebook/file", { name }), { method: "POST", body });
  await redraw();
}

function adding() {
  const outlet = h("div", { "aria-live": "polite" });
  const lines = h("textarea", { name: "lines", rows: 4, required: true, placeholder: EXAMPLE, dir: "auto" });
  const help = "A name is enough. Terms after a colon make it exact: * stands for any ending, and + asks for both.";
  const chosen = ([file]) => {
    outlet.replaceChildren(hint("Coding the documents…"));
    addTopics(file.name, file).catch((error) => outlet.replaceChildren(problem(error.message)));
  };
  const others = [
    fileButton("Choose a codebook file", { id: "codebook-file" }, chosen),
    action("Add the 17 Sustainable Development Goals", () => post("codebook/sdg").then(redraw)),
  ];
  const field = h("div.wide", labelled("Topics, one on each line", lines, help));
  return [form(field, "Add and code", (values) => addTopics("What was typed", values.lines), others), outlet];
}

let lastReview = null; // what the workbook that was sent last gave; it is shown once

function verdictSending() {
  const outlet = h("span", { role: "status" }, lastReview);
  lastReview = null;
  const send = async ([file]) => {
    outlet.replaceChildren("Storing the verdicts…");
    const sent = await request(withValues("codebook/verdicts", { name: file.name }), { method: "POST", body: file });
    lastReview = sent.judged ? `${counted(sent.judged, "verdict")} stored.` : sent.notes.join(" ");
    await redraw();
  };
  const chosen = (files) => send(files).catch((error) => outlet.replaceChildren(problem(error.message)));
  return [fileButton("Send it back with verdicts", { id: "verdicts-file", accept: ".xlsx,.csv" }, chosen), outlet];
}

/** The arrow keys move from cell to cell, so the matrix needs only one stop of the Tab key. */
function moveInMatrix(event) {
  const from = event.target.closest("td");
  if (!from || !(event.key in STEPS)) return;
  const [down, across] = STEPS[event.key];
  const row = from.closest("tbody").rows[from.parentElement.sectionRowIndex + down];
  row?.cells[from.cellIndex + across]?.querySelector("a")?.focus();
  event.preventDefault();
}

function matrix({ topics, documents, stated, likely }) {
  const entry = (document, column) => {
    const [sure, maybe] = [stated[document][column], likely[document][column]];
    const status = sure ? "stated" : maybe ? "likely" : "none";
    const attributes = {
      href: address("review", { topic: topics[column].name, of: documents[document] }),
      title: `${topics[column].name}: ${sure} stated, ${maybe} likely`,
      tabindex: document + column ? -1 : null,
    };
    const shown = { stated: sure, likely: `${maybe}?`, none: "–" }[status];
    return cell(sure + maybe / 10, h(`a.${status}`, attributes, String(shown)));
  };
  const rows = documents.map((name, document) => [
    cell(name, documentLink(document)),
    ...topics.map((_, column) => entry(document, column)),
  ]);
  const key = h(
    "p.matrix-key",
    [h("span.stated", "3"), " sentences state it "],
    [h("span.likely", "2?"), " fit it in other words "],
    [h("span.none", "–"), " none was found"],
  );
  const columns = ["Document", ...topics.map(({ name }) => name)];
  return [key, h("div.matrix", { onkeydown: moveInMatrix }, table([columns, ...rows]))];
}

function topicList({ topics, stated, likely }) {
  const row = (topic, column) => [
    cell(topic.name, h("a", { href: address("review", { topic: topic.name }) }, own(topic.name))),
    stated.filter((counts) => counts[column]).length,
    likely.filter((counts, document) => counts[column] && !stated[document][column]).length,
    topic.terms.join("; "),
    cell("", topicEditor(topic)),
  ];
  return table([["Topic", "Documents that state it", "Likely", "Terms", "Edit"], ...topics.map(row)]);
}

export async function codebookView() {
  const coded = await get("codebook");
  const lead = "Which documents treat the topics that you give, with the sentences.";
  if (!coded.topics.length) return [opening("Codebook", lead), card("Give your topics", adding())];
  const saving = action("Download XLSX", () => download("download/codebook"));
  return [
    opening("Codebook", lead),
    card(
      "Documents by topics",
      hint("Open a cell to read its sentences, and to accept or reject them."),
      notes(coded.notes),
      matrix(coded),
      h("div.buttons", saving, verdictSending()),
      hint("To review in a spreadsheet, write accept or reject in the workbook's column “verdict”."),
    ),
    card(counted(coded.topics.length, "topic"), topicList(coded), folded("Add topics", adding)),
  ];
}
