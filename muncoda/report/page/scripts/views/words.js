// One word: who uses it, which words it goes with, and sentences with it.
import { cypher } from "../cypher.js";
import { corpus, unpackedParts } from "../data.js";
import { card, chips, counted, empty, folded, h, hint, joined, opening, own, tiles, whole } from "../dom.js";
import { bars } from "../pictures/bars.js";
import { colouringChoice, colouringNamed, legend, markOf } from "../pictures/colours.js";
import { figure } from "../pictures/figure.js";
import { areaOf } from "../pictures/words.js";
import { choose, documentAddress, documentLink, visit, wordLink } from "../route.js";
import { evidence, sentencePool, showSentences, termButton, termText } from "../sentences.js";

const SHOWN_DOCUMENTS = 15;
const SUGGESTIONS = 10;
let numbersBySpelling;

const normal = (typed) => typed.normalize("NFKC").trim().toLowerCase();

function wordSpelled(spellings, typed) {
  numbersBySpelling ??= new Map([
    ...spellings.flatMap((own, word) => own.map((spelling) => [normal(spelling), word])),
    ...corpus.words.map((spelling, word) => [normal(spelling), word]),
  ]);
  return numbersBySpelling.get(normal(typed));
}

/** The most used words that start like this, or like as much of it as any word does. */
function completions(typed, { counts }) {
  for (let start = normal(typed); start; start = start.slice(0, -1)) {
    const found = [...corpus.words.keys()].filter((word) => corpus.words[word].startsWith(start));
    if (found.length) return found.sort((a, b) => counts[b] - counts[a]).slice(0, SUGGESTIONS);
  }
  return [];
}

function searchForm(typed, index) {
  const list = h("datalist", { id: "completions" });
  const oninput = () =>
    list.replaceChildren(...completions(input.value, index).map((word) => h("option", corpus.words[word])));
  const input = h("input", {
    id: "word",
    type: "search",
    list: "completions",
    autocomplete: "off",
    dir: "auto",
    oninput,
  });
  input.value = typed;
  const onsubmit = (event) => {
    event.preventDefault();
    choose("word")(input.value);
  };
  const field = h("label.choice", h("span", "A word, or two for a pair"), input);
  return h("form.controls", { role: "search", onsubmit }, field, list, h("button", { id: "find" }, "Find"));
}

function usersFigure(word, [documents, uses], colouring) {
  const shown = documents.slice(0, SHOWN_DOCUMENTS);
  const level = (number) => markOf(colouring, colouring.codes[number]);
  const item = (number, row) => ({
    label: corpus.names[number],
    value: uses[row],
    text: whole(uses[row]),
    mark: level(number),
  });
  const key = { ...colouring, codes: shown.map((number) => colouring.codes[number]) };
  const users = new Set(documents);
  const silent = [...corpus.names.keys()].filter((number) => !users.has(number));
  const cut = documents.length > shown.length ? `The first ${shown.length} of ${whole(documents.length)}. ` : "";
  return figure({
    name: `uses-${corpus.words[word]}`,
    title: "Which documents use it",
    reading: `${cut}A longer bar is more uses; longer documents tend to have more.`,
    colouring: key,
    above: legend(key),
    below:
      silent.length > 0 &&
      folded(`Not in ${counted(silent.length, "document")}`, () => joined(silent.map(documentLink))),
    draw: (width) =>
      bars({ items: shown.map(item), width, axis: "uses", onPick: (row) => visit(documentAddress(shown[row])) }),
    rows: () => [
      ["document", "uses", "its words in all", colouring.name],
      ...documents.map((number, row) => [
        documentLink(number),
        uses[row],
        corpus.documents[number].words,
        level(number).level,
      ]),
    ],
    query: () => cypher("word-users", { word: corpus.words[word] }),
  });
}

function neighborsFigure(word, [others, layers]) {
  const title = "Its neighbours";
  if (!others.length)
    return card(title, empty("No layer kept a pair with it: too few documents pair it with any one word."));
  const item = (other, row) => ({ label: termText([word, other]), value: layers[row], text: whole(layers[row]) });
  const onPick = (row) => showSentences([word, others[row]]);
  return figure({
    name: `neighbours-${corpus.words[word]}`,
    title,
    reading: "The words that most layers pair it with. Choose a bar to read sentences with both.",
    below: hint("Go on to ", joined(others.map(wordLink)), "."),
    draw: (width) => bars({ items: others.map(item), width, axis: "layers that hold the pair", onPick }),
    rows: () => [["pair", "layers"], ...others.map((other, row) => [termButton([word, other]), layers[row]])],
    query: () => cypher("word-neighbors", { word: corpus.words[word], limit: others.length }),
  });
}

function wordResults(word, index, pool, choices) {
  const [documents, uses, others, layers] = index.columns.map((column) => column[word]);
  const spellings = [corpus.words[word], ...pool.spellings[word]].join(", ");
  return [
    tiles([
      ["Uses", whole(index.counts[word])],
      ["Documents", `${whole(documents.length)} of ${whole(corpus.names.length)}`],
      ["Counted as one word", h("small", own(spellings))],
      ["Subject area", h("small", own(areaOf(word)))],
    ]),
    h(
      "div.columns",
      neighborsFigure(word, [others, layers]),
      usersFigure(word, [documents, uses], colouringNamed(choices.get("colour"))),
    ),
    card("In sentences", evidence(pool, [word], [], 5)),
  ];
}

function unknown(typed, index) {
  const reason = " is not among the words kept. It may be absent, a number, or a small word such as “the”.";
  const near = completions(typed, index).map(wordLink);
  return [empty("“", own(typed), "”", reason), near.length > 0 && card("Words that start alike", chips(near))];
}

export async function wordsView(choices) {
  const [[index], pool] = await Promise.all([unpackedParts("words"), sentencePool()]);
  const typed = choices.get("word")?.trim() || corpus.words[corpus.findings.shared[0]?.[0] ?? 0];
  const phrase = wordSpelled(pool.spellings, typed);
  const pieces = phrase == null ? typed.split(/[\s+,]+/) : [typed];
  const term = [...new Set(pieces.map((piece) => wordSpelled(pool.spellings, piece)))];
  const missing = pieces.find((piece) => wordSpelled(pool.spellings, piece) == null);
  const together = () =>
    card(own(termText(term)), hint("More on ", joined(term.map(wordLink)), "."), evidence(pool, term, [], 12));
  return [
    opening("Find a word", "Any form that the documents use will do: a plural finds the singular too."),
    h("div.controls", searchForm(typed, index), colouringChoice(choices.get("colour"))),
    missing != null
      ? unknown(missing, index)
      : term.length > 1
        ? together()
        : wordResults(term[0], index, pool, choices),
  ];
}
