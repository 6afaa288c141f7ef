// Queries for the reader to paste into Neo4j. Users' text stays text in them.
import { corpus, documentNamed } from "page/corpus.js";
import { button, folded, h, hint } from "page/dom.js";

/** A query of the catalog with its values written in, as `catalog.pasteable` does. JSON's escapes are Cypher's too. */
export function cypher(name, given = {}) {
  const { cypher: text, defaults } = corpus.queries[name];
  const values = { ...defaults, ...given };
  const layer = () => corpus.documents[documentNamed(values.document)].layer;
  return text.replace(/\$(\w+)|\$\(layer\)/g, (_, parameter) =>
    parameter ? JSON.stringify(values[parameter]) : layer(),
  );
}

export function cypherPanel(query) {
  const text = h("pre", { dir: "ltr", tabindex: 0 }, query);
  const copy = () => {
    getSelection().selectAllChildren(text);
    document.execCommand("copy");
  };
  return [
    hint("For whoever has the Neo4j graph of these documents: this gives the same rows."),
    text,
    button("Copy", copy),
  ];
}

export const foldedCypher = (query) => folded("Cypher", () => cypherPanel(query));
