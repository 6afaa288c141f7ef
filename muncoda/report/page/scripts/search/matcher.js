// The matcher of loader/words/matching.py, for a report, which has no Python to ask. A test holds the two together.
import { ascending, concordance, placesOf, sentencesCounting, vocabulary } from "page/search/index.js";
import { cleaned, lower, stemOf, typedForms } from "page/search/typed.js";

const SHORTEST_PART = 3;
const isWord = (text) => /^\p{L}+$/u.test(text);

/** The forms of the words that have these spellings. */
const formsSpelt = (index, ...spellings) => spellings.flatMap((own) => index.stemForms.get(index.known.get(own)) ?? []);

/** Outside a phrase, "wells" is not the "well" of "as well as". */
function alone({ stopWords, spellings, lemmas }, spelling, forms) {
  if (!stopWords.has(spelling)) return forms.filter((form) => !stopWords.has(spellings[form]));
  return lemmas ? forms : forms.filter((form) => spellings[form].toLowerCase().replaceAll(".", "") === spelling);
}

/** The ways to write one token as several: "co-benefits", "wastewater", "SDG7". */
function opened({ known, stopWords }, spelling) {
  const code = spelling.match(/^(\p{L}+)-?(\d[\d.]*)$/u);
  if (code) return [code.slice(1)];
  if (spelling.includes("-")) return [spelling.split("-")];
  const cuts = isWord(spelling) ? [...Array(spelling.length).keys()].slice(SHORTEST_PART, 1 - SHORTEST_PART) : [];
  const ways = cuts.map((cut) => [spelling.slice(0, cut), spelling.slice(cut)]);
  return ways.filter((parts) => parts.every((own) => known.has(own) && !stopWords.has(own)));
}

/** The forms that write two tokens as one. */
function closed(index, first, second, typed) {
  if (!isWord(first)) return [];
  const endings = isWord(second) ? [second, `${second}s`, second.replace(/s$/, "")] : [second];
  const joins = typed.includes(`${first}-${second}`) || !(index.stopWords.has(first) || index.stopWords.has(second));
  return formsSpelt(
    index,
    ...(joins ? ["-", ""] : ["-"]).flatMap((joint) => endings.map((end) => first + joint + end)),
  );
}

/** Each step is one way to write the typed tokens start to stop, as a run of lists of forms. */
function stepsOf(index, forms, stems, typed) {
  const spellings = forms.map(lower);
  const shouted = typed === typed.toUpperCase() && typed.includes(" ");
  return spellings.flatMap((spelling, at) => {
    let own = index.stemForms.get(stems[at]) ?? [];
    if (forms.length === 1) own = alone(index, spelling, own);
    else if (forms[at] === spelling || shouted) own = [...own, ...formsSpelt(index, spelling, forms[at].toUpperCase())];
    if (["and", "&"].includes(spelling) && forms.length > 1) own = [...own, ...formsSpelt(index, "and", "&")];
    const runs = [[own], ...opened(index, spelling).map((parts) => parts.map((part) => formsSpelt(index, part)))];
    const steps = runs.map((run) => ({ start: at, stop: at + 1, run }));
    if (at)
      steps.push({ start: at - 1, stop: at + 1, run: [closed(index, spellings[at - 1], spelling, lower(typed))] });
    return steps;
  });
}

/** As `Lookup.find`: the word of the vocabulary that was typed, if it is one. */
export function wordTyped({ spelt, stemmed }, forms, stems, typed) {
  const spellings = forms.map(lower);
  const joined = spellings.join("");
  const whole = typed.includes("-") && !typed.includes(" ") ? [joined, `${joined}s`, joined.replace(/s$/, "")] : [];
  const known = forms.length > 1 ? [spellings.join(" "), ...whole].find((own) => spelt.has(own)) : null;
  return (
    spelt.get(known) ?? stemmed.get(stems.join(" ")) ?? (forms.length > 1 ? null : spelt.get(spellings[0])) ?? null
  );
}

/** Each match as the tokens start to stop. */
function matches(index, steps, size) {
  const reached = Array.from({ length: size + 1 }, () => []);
  for (const { start, stop, run } of steps.toSorted((a, b) => a.start - b.start)) {
    if (run.some((forms) => !forms.length)) continue;
    let found = start ? reached[start] : placesOf(index, run[0]).map((place) => [place, place]);
    for (const forms of run) {
      found = found.filter(([, next]) => forms.includes(index.tokens[next])).map(([first, next]) => [first, next + 1]);
    }
    reached[stop] = reached[stop].concat(found);
  }
  return reached[size].filter(([start, stop]) => index.sentenceAt(start) === index.sentenceAt(stop - 1));
}

/** As `found_part` in search.py. */
export async function match(given) {
  const [index, words] = await Promise.all([concordance(), vocabulary()]);
  const typed = cleaned(given);
  const forms = typedForms(typed, index);
  const isSmall = (spelling) => index.stopWords.has(spelling);
  const stems = forms.map((form) => stemOf(form, index.known, index.stemForms, isSmall));
  const dropped = forms.length === 1 && isSmall(lower(forms[0])) && stems[0] !== stems[0].toUpperCase();
  const word = dropped ? null : wordTyped(words, forms, stems, typed);
  const steps = stepsOf(index, forms, stems, typed);
  for (const spelling of index.thesaurus && word != null ? words.spellingsOf(word) : []) {
    const parts = index.known.has(spelling) ? [spelling] : spelling.split(" ");
    steps.push({ start: 0, stop: forms.length, run: parts.map((part) => formsSpelt(index, part)) });
  }
  const found = matches(index, steps, forms.length);
  const counting = word == null ? [] : await sentencesCounting(word);
  const sentences = ascending([...found.map(([start]) => index.sentenceAt(start)), ...counting]);
  const runs = new Set(found.map(([start, stop]) => index.tokens.subarray(start, stop).join()));
  const written = [...runs].map((run) => run.split(",").map((form) => index.forms[form]));
  return { sentences: sentences.filter((sentence) => !index.repeats.has(sentence)), word, written };
}
