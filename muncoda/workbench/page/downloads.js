// The report and the exports, as files to take away.
import { corpus } from "page/corpus.js";
import { card, h, hint } from "page/dom.js";
import { action, input, labelled } from "workbench/forms.js";
import { download } from "workbench/session.js";

const OF_THE_WHOLE = {
  xlsx: "Tables (XLSX)",
  csv: "Tables (CSV)",
  parquet: "Tables (Parquet)",
  muxviz: "Layers for muxViz",
  bloom: "Perspective for Bloom",
  study: "Study file, to repeat it",
};
const OF_ONE_GRAPH = { gexf: "Network for Gephi", graphml: "Network as GraphML", vosviewer: "Network for VOSviewer" };
const GRAPHS = [
  ["max", "The words of all documents"],
  ["mean", "The same, with mean weights"],
  ["documents", "The documents"],
];

export function downloadsCard() {
  const suggestions = [...GRAPHS, ...corpus.names.map((name, number) => [name, corpus.labels[number]])];
  const help = "A document, or “documents” for their own network. Empty means the words of all documents.";
  const layer = labelled("Which network", input("layer", { suggestions }), help);
  const exports = (formats, values) =>
    h(
      "div.buttons",
      Object.entries(formats).map(([format, label]) =>
        action(label, () => download("download/export", { format, ...values?.() })),
      ),
    );
  return card(
    "Download",
    hint("The report is one page to send on, which works without MUNCoDA. With quotes, it holds the full text."),
    h(
      "div.buttons",
      action("Report", () => download("download/report")),
      action("Report without quotes", () => download("download/report", { quotes: false })),
    ),
    exports(OF_THE_WHOLE),
    h("div.fields", h("div.wide", layer)),
    exports(OF_ONE_GRAPH, () => ({ layer: layer.querySelector("input").value.trim() })),
  );
}
