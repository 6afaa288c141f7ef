// Every question of the library. The server describes each one's fields; the address holds what was filled in.
import { corpus } from "page/corpus.js";
import { card, h, opening } from "page/dom.js";
import { address, visit } from "page/route.js";
import { answerTable } from "workbench/answers.js";
import { action, capitalised, form, input, inWords, labelled, listed, problem, select } from "workbench/forms.js";
import { about, download, get } from "workbench/session.js";

const USUAL_LIMIT = "100";
const SEPARATORS = { words: ",", conditions: ";" };
const LABELS = {
  name: "document",
  k: "number of groups",
  n: "words in an n-gram",
  word1: "first word",
  word2: "second word",
};
const YES_NO = [
  ["true", "Yes"],
  ["false", "No"],
];

const title = (question) => capitalised(inWords(question.name));

function control(field, text, choices) {
  const { name, kind, required } = field;
  if (kind === "flag" || kind === "codebook") return select(name, YES_NO, text || String(field.default ?? false));
  if (field.choices.length) {
    const options = field.choices.map((own) => [own, own]);
    return select(name, field.default ? options : [["", "Default"], ...options], text || field.default);
  }
  const documents = corpus.names.map((own, number) => [own, corpus.labels[number]]);
  const lists = { documents, columns: choices.columns, themes: corpus.themes.names };
  const shapes = {
    integer: { type: "number" },
    number: { type: "number", step: "any" },
    words: { placeholder: "a word, or a phrase" },
    conditions: { placeholder: "column=value", suggestions: choices.conditions },
    text: { suggestions: lists[field.suggests] },
  };
  return input(name, { value: text, required, ...shapes[kind] });
}

/** Before the first asking, a question starts from its defaults and from the document that was chosen elsewhere. */
function startingText(field, question, chosen) {
  if (chosen.has("asked")) return chosen.getAll(`.${field.name}`).join(`${SEPARATORS[field.kind]} `);
  if (field === question.fields.find((own) => own.required && own.suggests === "documents")) {
    return chosen.get("document") ?? "";
  }
  return String(field.default ?? (field.name === "limit" ? USUAL_LIMIT : ""));
}

/** In the address a field's name has a dot before it, which keeps it apart from the choices of the page itself. */
function askedAt(question, values) {
  const pairs = Object.entries(values).flatMap(([name, own]) => own.map((value) => [`.${name}`, value]));
  return address("ask", [["question", question.name], ["asked", "yes"], ...pairs]);
}

async function answerCard(question, values) {
  const parts = question.fields.find((field) => field.name === "part");
  const part = values.part?.[0] ?? parts?.default;
  const tab = (own) =>
    h(
      "a",
      {
        href: askedAt(question, { ...values, part: [own] }),
        id: `part-${own}`,
        "aria-current": own === part && "true",
      },
      own,
    );
  const tabs = parts && h("div.parts", { role: "group", "aria-label": "Tables of the answer" }, parts.choices.map(tab));
  const chosen = `"${part ?? values.method?.[0]}"`;
  const headings = Object.keys(question.columns).sort((a, b) => a.includes(chosen) - b.includes(chosen));
  const meanings = Object.assign({}, ...headings.map((heading) => question.columns[heading]));
  try {
    const answer = await get(`ask/${question.name}`, values);
    const saving = action("Download CSV", () => download(`ask/${question.name}.csv`, values));
    return card("Answer", tabs, answerTable(answer, meanings), h("div.buttons", saving));
  } catch (error) {
    return card("No answer", tabs, problem(error.message));
  }
}

const isOfContent = ({ columns }) =>
  Object.values(columns).some((own) => ["page", "reasons", "depth", "passages"].some((column) => column in own));

function questionList(questions, chosen) {
  const kept = chosen.has("document") ? { document: chosen.get("document") } : {};
  const item = (question) =>
    h(
      "li",
      h("a", { href: address("ask", { question: question.name, ...kept }) }, title(question)),
      h("span", question.summary),
    );
  return [
    opening("Ask", "Any question, of any document, pair, word, phrase or group."),
    card("What the documents say", h("ul.questions", questions.filter(isOfContent).map(item))),
    card("Tables and measures", h("ul.questions", questions.filter((own) => !isOfContent(own)).map(item))),
  ];
}

export async function askView(chosen) {
  const [{ questions }, choices] = await Promise.all([about(), get("choices")]);
  const question = questions.find((own) => own.name === chosen.get("question"));
  if (!question) return questionList(questions, chosen);
  const typed = question.fields.filter(
    ({ name, kind, required }) => name !== "part" && !(kind === "codebook" && required),
  );
  const label = ({ name, kind }) =>
    kind === "codebook" ? "By the codebook's topics" : capitalised(inWords(LABELS[name] ?? name));
  const fields = typed.map((own) => labelled(label(own), control(own, startingText(own, question, chosen), choices)));
  const asked = question.fields.map(({ name }) => [name, chosen.getAll(`.${name}`)]);
  const values = Object.fromEntries(asked.filter(([, own]) => own.length));
  const submit = (filled) => {
    const split = ({ name, kind }) => [name, listed(filled[name], SEPARATORS[kind] ?? "\n")];
    visit(askedAt(question, { ...Object.fromEntries(typed.map(split)), part: values.part ?? [] }));
  };
  return [
    opening(title(question), question.summary),
    h(
      "section.card",
      question.details && h("p.hint", question.details),
      form(fields, "Ask", submit, h("a", { href: address("ask") }, "All questions")),
    ),
    chosen.has("asked") && (await answerCard(question, values)),
  ];
}
