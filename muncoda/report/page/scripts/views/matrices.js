// What the views with a heat map of documents have in common.
import { choice } from "page/choosers.js";
import { allDocuments, chosenDocument, corpus, documentAddress, label } from "page/corpus.js";
import { part } from "page/data.js";
import { h } from "page/dom.js";
import { chosenColouring, colouringChoice, legend, markOf } from "page/pictures/colours.js";
import { choose } from "page/route.js";

const MOST_NAMED = 200; // documents; more are at first drawn whole

export function sizeChoice(choices) {
  const size = choices.get("size") ?? (allDocuments.length > MOST_NAMED ? "whole" : "names");
  const options = [
    ["names", "With every name"],
    ["whole", "Whole, to fit the screen"],
  ];
  return { whole: size === "whole", control: choice("size", "Size", options, size, choose("size")) };
}

/** All documents as the columns of a heat map: group by group, and within a group in the order of the tree. */
export async function documentColumns(choices, ...moreControls) {
  const { order: leaves = [] } = await part(`measure/${corpus.measures[0][0]}`);
  const colouring = chosenColouring(choices);
  const chosen = chosenDocument(choices, "document", null);
  const order = [...new Set([...leaves, ...allDocuments])].sort((a, b) => colouring.codes[a] - colouring.codes[b]);
  const columns = order.map((number) => ({
    text: label(number),
    href: documentAddress(number),
    mark: markOf(colouring, colouring.codes[number]),
    chosen: number === chosen,
  }));
  const { whole, control } = sizeChoice(choices);
  const above = [h("div.controls", moreControls, colouringChoice(colouring, "Group by"), control), legend(colouring)];
  return { order, columns, colouring, whole, above };
}

/** A value that few exceed, so that they do not leave all the rest pale. */
export function highValue(values) {
  const positive = Float64Array.from(values.filter((value) => value > 0)).sort();
  return positive[Math.floor(0.98 * (positive.length - 1))] ?? 1;
}
