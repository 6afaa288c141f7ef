// What the reader typed, as tokens and stems. A report has no dictionary, only the spellings of its own documents.
import { corpus } from "page/corpus.js";

const TOKEN = /\d+(?:[.,]\d+)+|[\p{L}\p{M}\p{N}]+|[^\s'’‐‑-]/gu;
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/u;
// For an English form that no document has: the other spellings, and the other inflections, that one may have.
const RESPELLINGS = [
  [/([iy])s(e|ing|ation)/, "$1z$2"],
  [/([iy])z(e|ing|ation)/, "$1s$2"],
  [/our/, "or"],
  [/tre(s?)$/, "ter$1"],
];
const ENDINGS = [
  [/ie[sd]$/, "y"],
  [/[sd]$/, ""],
  [/e[sd]$/, ""],
  [/ing$/, "e"],
  [/ing$/, ""],
  [/(.)\1(ed|ing)$/, "$1"],
];

export const lower = (form) =>
  (corpus.language === "turkish" ? form.replaceAll("I", "ı") : form)
    .replaceAll("İ", "i")
    .replaceAll("’", "'")
    .toLowerCase();

export const cleaned = (typed) =>
  typed
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/\s+/g, " ")
    .replace(/^["“”«» ,;]+|["“”«» ,;]+$/g, "");

/** Text without spaces, cut into the longest known spellings. */
function segments(piece, known) {
  if (!piece) return [];
  const letters = [...piece];
  let size = letters.length;
  while (size > 1 && !known.has(lower(letters.slice(0, size).join("")))) size--;
  return [letters.slice(0, size).join(""), ...segments(letters.slice(size).join(""), known)];
}

/** As `Stemming.forms`. */
export function typedForms(typed, { known, formsOf, forms }) {
  const pieces = typed.replace(/\b(per) (cent)\b/gi, "$1\u00a0$2").split(" ");
  return pieces.flatMap((tied) => {
    const piece = tied.replace("\u00a0", " ");
    if (known.has(lower(piece)) || known.has(piece)) return [piece];
    if (formsOf(piece).length) return formsOf(piece).map((form) => forms[form]);
    if (UNSPACED.test(piece)) return segments(piece, known);
    if (/^(?:\p{L}\.)+\p{L}\.?$|^\p{Lu}{2,}\+$/u.test(piece)) return [piece];
    return piece.replace(/(?<=\p{L})['’]s\b/giu, "").match(TOKEN) ?? [];
  });
}

/** As `Stemming.stem`. `known` has the stem of each spelling, and `stems` all the stems. */
export function stemOf(form, known, stems, isSmall) {
  const spelling = lower(form);
  const letters = form.replaceAll(".", "");
  const acronym = (letters !== form || !isSmall(spelling)) && !known.has(spelling) && letters.toUpperCase();
  const found = known.get(form) ?? known.get(acronym) ?? known.get(spelling);
  if (found != null) return found;
  const bare = spelling === "%" ? "percent" : spelling.replace(/(?<=\p{L})[-'.]|,(?=\d{3})/gu, "");
  const changed = (rules) => (word) => [word, ...rules.map(([old, put]) => word.replace(old, put))];
  const guesses = corpus.language === "english" ? changed(ENDINGS)(bare).flatMap(changed(RESPELLINGS)) : [bare];
  const guess = guesses.find((word) => (word === bare || !isSmall(word)) && (known.has(word) || stems.has(word)));
  return known.get(guess) ?? guess ?? spelling;
}
