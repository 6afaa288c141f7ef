// The sentences of a cell or a topic, to accept and reject by keyboard.
import { forgetViews } from "page/app.js";
import { corpus, documentLink, documentNamed } from "page/corpus.js";
import { button, card, counted, empty, h, hint, notes, opening, own } from "page/dom.js";
import { address, visit } from "page/route.js";
import { quoted, records } from "workbench/answers.js";
import { form, input, labelled, listed, problem } from "workbench/forms.js";
import { get, post } from "workbench/session.js";
import { topicEditor } from "workbench/topics.js";

const VERDICTS = { a: "accept", r: "reject", u: "undo" };
const STORED = { accept: "accepted", reject: "rejected", undo: null };
const MOVES = { j: 1, ArrowDown: 1, k: -1, ArrowUp: -1 };
const AT_ONCE = 200;

let saving = Promise.resolve(); // verdicts are stored in the order in which they were given
let unsaved = 0;
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

function sentenceItem(topic, record, citation, place, showsDocument) {
  const [mark, outlet] = [h("strong.verdict", { role: "status" }), h("div")];
  const show = (verdict, isSaved = true) => {
    Object.assign(item.dataset, { verdict: verdict ?? "", saved: isSaved });
    mark.textContent = verdict ? `${verdict}${isSaved ? "" : "…"}` : "";
  };
  let [stored, waiting] = [record.verdict, 0];
  const store = async (verdict) => {
    try {
      await post("codebook/verdict", { topic, sentence: citation.sentences[place], verdict });
      stored = STORED[verdict];
      outlet.replaceChildren();
    } catch (error) {
      outlet.replaceChildren(problem(`The verdict was not stored. ${error.message}`));
    }
    unsaved--;
    if (--waiting === 0) show(stored);
  };
  const judge = (verdict) => {
    show(STORED[verdict], false);
    forgetViews();
    waiting++;
    unsaved++;
    saving = saving.then(() => store(verdict));
  };
  const onkeydown = (event) => {
    const verdict = VERDICTS[event.key.toLowerCase()];
    if (event.ctrlKey || event.metaKey || event.altKey || !(verdict || event.key in MOVES)) return;
    event.preventDefault();
    if (verdict) judge(verdict);
    const step = verdict ? Number(verdict !== "undo") : MOVES[event.key];
    if (step) (step > 0 ? item.nextElementSibling : item.previousElementSibling)?.focus();
  };
  const reason = record.forms ? ["Has ", own(record.forms)] : record.status === "likely" && "Likely, by its meaning";
  const item = h(
    "li.judged",
    { tabindex: 0, onkeydown },
    h("div.buttons", showsDocument && documentLink(documentNamed(record.document)), h("small", reason), mark),
    quoted(record, citation, place),
    h(
      "div.buttons",
      Object.values(VERDICTS).map((verdict) =>
        button(verdict[0].toUpperCase() + verdict.slice(1), () => judge(verdict)),
      ),
    ),
    outlet,
  );
  show(stored);
  return item;
}

/** `verdicts` are the known ones, by sentence number. */
function sentenceList(topic, answer, showsDocument, verdicts = new Map()) {
  const [citation] = answer.quotes;
  const all = records(answer).map((record, place) => ({ verdict: verdicts.get(citation.sentences[place]), ...record }));
  const list = h("ol.sentences-to-judge");
  const extend = () => {
    const start = list.children.length;
    const item = (record, place) => sentenceItem(topic, record, citation, start + place, showsDocument);
    list.append(...all.slice(start, start + AT_ONCE).map(item));
    more.hidden = list.children.length === all.length;
    if (start) list.children[start].focus();
  };
  const more = button("Show more", extend);
  extend();
  return [list, more];
}

/** For accepting a sentence that neither the terms nor the model found. */
function finder(topic, document) {
  const outlet = h("div");
  const find = async ({ words }) => {
    await saving;
    const found = await get("ask/evidence", { words: listed(words), document, limit: AT_ONCE });
    const coded = await get("codebook/sentences", { topic, document });
    const verdicts = new Map(records(coded).map(({ verdict }, place) => [coded.quotes[0].sentences[place], verdict]));
    const content = found.rows.length
      ? sentenceList(topic, found, !document, verdicts)
      : empty("No sentence has that.");
    outlet.replaceChildren(h("div", content, notes(found.notes)));
  };
  const field = labelled("A word or phrase", input("words", { required: true }));
  return card("Find a sentence that was missed", form(field, "Find", find), outlet);
}

/** Links to the documents before and after this one that have sentences on the topic, by their keys. */
function neighbours(coded, column, name) {
  const present = coded.documents.indexOf(name);
  const treats = (number) => coded.stated[number][column] + coded.likely[number][column] > 0;
  const numbers = [...coded.documents.keys()].filter(treats);
  const link = (label, number) =>
    number !== undefined &&
    h("a", { href: address("review", { topic: coded.topics[column].name, of: coded.documents[number] }) }, label);
  const [before, after] = [numbers.findLast((own) => own < present), numbers.find((own) => own > present)];
  return name ? { p: link("Previous document", before), n: link("Next document", after) } : {};
}

/** A view is drawn only when the verdicts that were given have been stored. */
export const verdictsStored = () => saving;

export async function reviewView(choices) {
  await saving;
  const [topic, name] = [choices.get("topic"), choices.get("of")];
  const [answer, coded] = await Promise.all([get("codebook/sentences", { topic, document: name }), get("codebook")]);
  const column = coded.topics.findIndex((own) => own.name === topic);
  const links = neighbours(coded, column, name);
  const onkeydown = (event) => {
    const isTyping = event.target.matches("input, textarea") || event.ctrlKey || event.metaKey || event.altKey;
    const link = links[event.key.toLowerCase()];
    if (link && !isTyping) visit(link.hash);
  };
  const keys = [
    ["↓ ↑", "move"],
    ["A", "accept"],
    ["R", "reject"],
    ["U", "undo"],
    ...(name ? [["N P", "next and previous document"]] : []),
  ];
  const where = name ? corpus.labels[documentNamed(name)] : "all documents";
  const back = h("a", { href: address("codebook") }, "Back to the matrix");
  const view = h(
    "div.stack",
    { onkeydown },
    opening(`${topic}, in ${where}`, "An accepted sentence makes its cell stated. A rejected one does not count."),
    h("div.buttons", back, links.p, links.n, topicEditor(coded.topics[column])),
    card(
      counted(answer.total, "sentence"),
      hint(keys.map(([key, effect]) => h("span.shortcut", h("kbd", key), ` ${effect}`))),
      answer.rows.length ? sentenceList(topic, answer, !name) : empty("No sentence was found on this topic."),
      answer.total > answer.rows.length && hint("These are the first. Open a cell of the matrix for a document's own."),
    ),
    finder(topic, name),
  );
  view.querySelector(".judged")?.toggleAttribute("data-first-focus");
  return view;
}
