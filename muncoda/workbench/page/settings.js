// A setting as a field, and a filled field as the setting's value.
import { capitalised, input, inWords, labelled, listed, select } from "workbench/forms.js";

const OF_COLUMNS = ["key", "layer_by", "drop_own", "label"];
const FLAG = [
  ["true", "Yes"],
  ["false", "No"],
];

export function settingText(about, value) {
  if (value == null) return "";
  if (about.kind === "words") return value.join(", ");
  if (about.kind === "conditions") {
    return Object.entries(value)
      .flatMap(([column, own]) => own.map((one) => `${column}=${one}`))
      .join("; ");
  }
  if (about.kind !== "thesaurus") return String(value);
  return Object.entries(value)
    .map((pair) => pair.join(" = "))
    .join("; ");
}

/** An empty field takes the setting back to its default. */
export function settingValue({ kind }, text) {
  if (!text.trim()) return null;
  if (kind === "flag") return text === "true";
  if (kind === "integer" || kind === "number") return Number(text);
  if (kind === "words") return listed(text);
  if (kind === "conditions") return listed(text, ";");
  if (kind !== "thesaurus") return text.trim();
  return Object.fromEntries(listed(text, ";").map((pair) => `${pair}=`.split("=", 2).map((side) => side.trim())));
}

export function settingField(name, about, value, columns = []) {
  const text = settingText(about, value);
  const options = about.kind === "flag" ? FLAG : about.choices?.map((own) => [own, own]);
  const shapes = {
    integer: { type: "number", min: about.least },
    number: { type: "number", step: "any", min: about.least, max: about.most },
    words: { placeholder: "word, word" },
    conditions: { placeholder: "column=value; column=value" },
    thesaurus: { placeholder: "label = replace by; label = replace by" },
    text: { suggestions: OF_COLUMNS.includes(name) ? columns : null },
  };
  const control = options
    ? select(name, [["", "Default"], ...options], text)
    : input(name, { value: text, ...shapes[about.kind] });
  return labelled(capitalised(inWords(name)), control, about.meaning);
}
