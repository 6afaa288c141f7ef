// An answer from the server as a table, in which a quote leads to its sentence and a name to its document.
import { documentLink, documentNamed, documentOf } from "page/corpus.js";
import { empty, folded, h, notes, own, score } from "page/dom.js";
import { citedText, markedText } from "page/quotes.js";
import { cell, table } from "page/table.js";
import { capitalised, inWords } from "workbench/forms.js";

const PROSE = 30; // characters; a longer text needs a wide column
const OF_DOCUMENTS = /^(name|document[12]?|neighbor|duplicate_of|earlier|earliest)$/;

export const records = ({ columns, rows }) =>
  rows.map((row) => Object.fromEntries(columns.map((column, place) => [column, row[place]])));

/** `citation` is one of an answer's `quotes`, and `place` the number of the row. */
export function quoted(record, citation, place) {
  const [file, sentence] = [record[citation.file], citation.sentences[place]];
  const [text, page] = [
    markedText(record.marked ?? record[citation.quote]),
    record[citation.page_label] ?? record[citation.page],
  ];
  if (sentence != null) return citedText([{ sentence, file, page, document: documentOf(sentence) }], text);
  return h("blockquote", h("p", { dir: "auto" }, text), h("cite", own(file), page != null && ` · page ${page}`));
}

export function valueCell(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value) && value.every((part) => typeof part !== "object")) return value.join(", ");
  if (value !== null && typeof value === "object") return JSON.stringify(value);
  if (typeof value === "string" && value.length > PROSE) return cell(value, h("span.running", own(value)));
  if (typeof value !== "number") return value;
  if (Number.isInteger(value)) return Math.abs(value) < 10_000 ? cell(value, String(value)) : value;
  return cell(value, Math.abs(value) < 0.001 ? value.toExponential(1) : score(value));
}

/** Empty columns are left out, as are warnings that the notes give, and a quote's citation stands under it. */
export function answerTable(answer, meanings = {}) {
  if (!answer.rows.length) return [empty("No rows."), notes(answer.notes)];
  const citations = new Map(answer.quotes.map((citation) => [citation.quote, citation]));
  const hidden = new Set(answer.quotes.flatMap(({ file, page, page_label }) => [file, page, page_label, "marked"]));
  const all = records(answer);
  if (all.every(({ warning }) => warning == null || answer.notes.some((note) => note.includes(warning)))) {
    hidden.add("warning");
  }
  const isLabel = (column) => OF_DOCUMENTS.test(column.replace(/_label$/, "")) && column.endsWith("_label");
  const columns = answer.columns.filter(
    (column) => !hidden.has(column) && !isLabel(column) && all.some((record) => record[column] != null),
  );
  const shown = (record, column, place) => {
    const value = record[column];
    if (value != null && citations.has(column)) return cell(value, quoted(record, citations.get(column), place));
    const document = OF_DOCUMENTS.test(column) && value != null ? documentNamed(value) : null;
    return document == null ? valueCell(value) : cell(value, documentLink(document));
  };
  const rows = all.map((record, place) => columns.map((column) => shown(record, column, place)));
  const heading = (column) =>
    column in meanings || citations.has(column)
      ? capitalised(inWords(column).replace(/(?<=[a-z]{4})\d$/, " $&"))
      : column;
  const defined = Map.groupBy(
    columns.filter((column) => column in meanings),
    (column) => meanings[column],
  );
  const definitions = () =>
    h(
      "dl.meanings",
      [...defined].map(([meaning, names]) => [h("dt", names.map(heading).join(", ")), h("dd", meaning)]),
    );
  return [
    notes(answer.notes),
    table([columns.map(heading), ...rows]),
    defined.size > 0 && folded("What the columns mean", definitions),
  ];
}
