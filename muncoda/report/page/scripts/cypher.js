// Queries and commands for the reader to paste elsewhere. Users' text stays text in both.
import { corpus, documentNamed } from "./data.js";
import { choice, h, hint } from "./dom.js";

/** A query of the catalog with its values written in, in one pass. JSON's escapes are all Cypher's too. */
export function cypher(name, given = {}) {
  const { cypher: text, defaults } = corpus.queries[name];
  const values = { ...defaults, ...given };
  const layer = () => corpus.documents[documentNamed(values.document)].layer;
  return text.replace(/\$(\w+)|\$\(layer\)/g, (_, parameter) =>
    parameter ? JSON.stringify(values[parameter]) : layer(),
  );
}

/** The query `word-${kind}` or `pair-${kind}`, as a term has one word or two. */
export function termCypher(kind, term, more) {
  const [word1, word2] = term.map((word) => corpus.words[word]);
  return word2 ? cypher(`pair-${kind}`, { word1, word2, ...more }) : cypher(`word-${kind}`, { word: word1, ...more });
}

/** `queries` is one query, or a list of [label, query] to choose from. */
export function cypherPanel(queries) {
  const listed = Array.isArray(queries) ? queries : [["", queries]];
  const text = h("pre", { dir: "ltr", tabindex: 0 }, listed[0][1]);
  const options = listed.map(([label], place) => [place, label]);
  const copy = () => {
    getSelection().selectAllChildren(text);
    document.execCommand("copy");
  };
  return [
    hint("Paste this into Neo4j's query editor to reach the same thing in the graph."),
    listed.length > 1 && choice(null, "For", options, 0, (place) => text.replaceChildren(listed[place][1])),
    text,
    h("button", { type: "button", onclick: copy }, "Copy"),
  ];
}

/** A command for a POSIX shell. */
export function shellLine(subcommand, ...values) {
  const quoted = (value) => (/^[\p{L}\p{N}_./-]+$/u.test(value) ? value : `'${value.replaceAll("'", "'\\''")}'`);
  const dashed = values.some((value) => value.startsWith("-"));
  return ["muncoda", subcommand, ...(dashed ? ["--"] : []), ...values.map(quoted)].join(" ");
}
