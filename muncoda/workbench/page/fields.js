// The fields of a question's form: what each is called, what it means, and its control.
import { corpus } from "page/corpus.js";
import { capitalised, input, inWords, labelled, listed, select } from "workbench/forms.js";

const USUAL_LIMIT = "100";
const SEPARATORS = { words: ",", conditions: ";" };
const YES_NO = [
  ["true", "Yes"],
  ["false", "No"],
];
// A label and a help, by "question field" or by the field alone.
const WORDING = {
  name: ["Document"],
  first: ["First document"],
  second: ["Second document"],
  old: ["Old version"],
  new: ["New version"],
  word1: ["First word"],
  word2: ["Second word"],
  document: ["Document", "Empty for all."],
  layer: ["Layer", "A document, or “max” or “mean” for all together. Empty means max."],
  among: ["Among", "Only the documents with this metadata. Part several by semicolons."],
  limit: ["Limit", "The most to show."],
  measure: ["Measure", "How likeness is scored."],
  measures: ["Measures", "Their names, parted by commas. Empty for all."],
  words: ["Words", "Part several by commas."],
  column: ["Column", "Of the metadata, or “cluster”."],
  color_by: ["Colour by", "A column of the metadata, or “cluster”."],
  within: ["Within", "A second column, whose own effect is set aside."],
  permutations: ["Shuffles", "For the test against chance."],
  min_share: ["Min share", "From 0 to 1: a theme must be in more of the documents than this."],
  date: ["Date", "The column that says which document is the earlier."],
  labels: ["Labels", "The column with the true groups."],
  cluster: ["Cluster", "Its number."],
  sort: ["Sort by"],
  k: ["Number of groups"],
  n: ["Words in an n-gram"],
  topics: ["By the codebook's topics"],
  "gaps group": ["Group", "A column. Its peers are then those with the same value."],
  "gaps neighbors": ["Neighbors", "With no group, so many of the most alike are its peers."],
  "gaps words": ["By words", "Words and phrases in the place of themes."],
  "neighbors topic": ["On a topic", "Words, parted by commas. Only they then count."],
  "reuse first": ["First document", "Empty for all."],
  "reuse second": ["Second document", "With two, their passages are shown."],
  "summary name": ["Document", "Empty for all."],
};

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

const typedFields = (question) =>
  question.fields.filter(({ name, kind, required }) => name !== "part" && !(kind === "codebook" && required));

export const questionFields = (question, chosen, choices) =>
  typedFields(question).map((field) => {
    const wording = WORDING[`${question.name} ${field.name}`] ?? WORDING[field.name];
    const [label, help] = wording ?? [capitalised(inWords(field.name))];
    return labelled(label, control(field, startingText(field, question, chosen), choices), help);
  });

/** Each field's values, from a filled form. */
export const filledValues = (question, filled) =>
  Object.fromEntries(
    typedFields(question).map(({ name, kind }) => [name, listed(filled[name], SEPARATORS[kind] ?? "\n")]),
  );

/** In the address a field's name has a dot before it, which keeps it apart from the choices of the page itself. */
export const asChoices = (values) =>
  Object.entries(values).flatMap(([name, own]) => own.map((value) => [`.${name}`, value]));

export const chosenValues = (question, chosen) =>
  Object.fromEntries(
    question.fields.map(({ name }) => [name, chosen.getAll(`.${name}`)]).filter(([, own]) => own.length),
  );
