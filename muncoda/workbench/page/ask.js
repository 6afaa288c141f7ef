// Every question of the library. The server describes each one's fields; the address holds what was filled in.
import { card, h, opening } from "page/dom.js";
import { address, visit } from "page/route.js";
import { answerTable } from "workbench/answers.js";
import { asChoices, chosenValues, filledValues, questionFields } from "workbench/fields.js";
import { figureKinds, figureTitle } from "workbench/figures.js";
import { action, capitalised, form, inWords, problem } from "workbench/forms.js";
import { about, download, get } from "workbench/session.js";

const title = (question) => capitalised(inWords(question.name));

const askedAt = (question, values) =>
  address("ask", [["question", question.name], ["asked", "yes"], ...asChoices(values)]);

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

async function questionList(questions, chosen) {
  const kept = chosen.has("document") ? { document: chosen.get("document") } : {};
  const item = (question) =>
    h(
      "li",
      h("a", { href: address("ask", { question: question.name, ...kept }) }, title(question)),
      h("span", question.summary),
    );
  const figure = (kind) =>
    h("li", h("a", { href: address("figure", { kind: kind.name }) }, figureTitle(kind)), h("span", kind.summary));
  return [
    opening("Ask", "Any question, of any document, pair, word, phrase or group."),
    card("What the documents say", h("ul.questions", questions.filter(isOfContent).map(item))),
    card("Tables and measures", h("ul.questions", questions.filter((own) => !isOfContent(own)).map(item))),
    card("Figures for a paper", h("ul.questions", (await figureKinds()).map(figure))),
  ];
}

export async function askView(chosen) {
  const [{ questions }, choices] = await Promise.all([about(), get("choices")]);
  const question = questions.find((own) => own.name === chosen.get("question"));
  if (!question) return questionList(questions, chosen);
  const [fields, values] = [questionFields(question, chosen, choices), chosenValues(question, chosen)];
  const submit = (filled) => visit(askedAt(question, { ...filledValues(question, filled), part: values.part ?? [] }));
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
