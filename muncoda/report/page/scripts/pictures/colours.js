// A colouring is { name, levels, titles, codes, ordered }: item i has the level codes[i], or none when that is -1.
import { choice } from "page/choosers.js";
import { corpus } from "page/corpus.js";
import { button, h, own, s, whole } from "page/dom.js";
import { sheet } from "page/pictures/text.js";
import { choose, placeOfChoice } from "page/route.js";

// Outlines around the origin, of radius 1.
const SHAPES = [
  "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
  "M-.9-.9H.9V.9H-.9Z",
  "M0-1.2L1.2 0L0 1.2L-1.2 0Z",
  "M0-1.2L1.1 1H-1.1Z",
  "M0 1.2L1.1-1H-1.1Z",
  "M-1.2 0L1-1.1V1.1Z",
  "M-1-1H1L-1 1H1Z",
];
const VIRIDIS = ["#440154", "#3b528b", "#21918c", "#5ec962", "#d8c700"]; // its yellow darkened for white paper
export const BLUES = ["#e8f1f8", "#a9cbe3", "#5a9bc9", "#1f66a5", "#0a2f5e"];

/** Red, green and blue at a share of the way along some colours. */
export function along(ramp, share) {
  const place = Math.max(0, Math.min(share * (ramp.length - 1), ramp.length - 1.001));
  const [from, to] = ramp.slice(Math.floor(place));
  const channel = (colour, start) => Number.parseInt(colour.slice(start, start + 2), 16);
  const mixed = (start) => Math.round(channel(from, start) + (place % 1) * (channel(to, start) - channel(from, start)));
  return [1, 3, 5].map(mixed);
}

/** Past the palette, colours come round again with another shape. */
export function markOf({ levels, titles = levels, ordered }, code) {
  const { palette, missing } = corpus;
  if (code < 0) return { colour: missing, shape: SHAPES[0], title: "(no value)" };
  const colour = ordered ? `rgb(${along(VIRIDIS, code / (levels.length - 1))})` : palette[code % palette.length];
  return {
    colour,
    shape: SHAPES[ordered ? 0 : Math.floor(code / palette.length) % SHAPES.length],
    title: titles[code],
  };
}

export const marker = ({ colour, shape }, x, y, radius) =>
  s("path.marker", { d: shape, fill: colour, transform: `translate(${x} ${y}) scale(${radius})` });

export const swatch = (mark) => h("span.swatch", sheet(12, 12, marker(mark, 6, 6, 5)));

/** The levels that a legend names. Of many ordered ones, a few show the direction. */
export function legendCodes({ codes, ordered }) {
  const used = [...new Set(codes)].sort((a, b) => (a < 0) - (b < 0) || a - b);
  const step = ordered ? Math.ceil(used.length / 12) : 1;
  return used.filter((code, place) => place % step === 0 || place === used.length - 1 || code < 0);
}

/** With `onPick`, each level is a button that picks it, or drops the pick. */
export function legend(colouring, picked, onPick) {
  const entry = (code) => {
    const content = [swatch(markOf(colouring, code)), own(markOf(colouring, code).title)];
    if (!onPick || code < 0) return h("span", content);
    const more = { id: `level${code}`, "aria-pressed": String(code === picked) };
    return button(content, () => onPick(code === picked ? null : code), more);
  };
  const codes = legendCodes(colouring);
  const repeats = !colouring.ordered && codes.length > corpus.palette.length * SHAPES.length;
  return h(
    codes.length > 20 ? "div.legend.long" : "div.legend",
    { role: "group", "aria-label": "Legend", tabindex: codes.length > 20 && 0 },
    h("small", own(colouring.name)),
    repeats && h("span", `${whole(codes.length)} values, so marks repeat: pick one to see it alone.`),
    codes.map(entry),
  );
}

/** A legend whose pick is in the address, and which levels that fades. */
export function pickingLegend(colouring, choices) {
  const place = colouring.levels.indexOf(choices.get("only"));
  const picked = place < 0 ? null : place;
  const element = legend(colouring, picked, (code) => choose("only")(colouring.levels[code] ?? []));
  return { element, fades: (code) => picked != null && code !== picked };
}

/** Documents are coloured by cluster unless the reader has chosen a metadata column. */
export function chosenColouring(choices) {
  const names = corpus.colourings.map(({ name }) => name);
  return corpus.colourings[placeOfChoice(choices, "colour", names, "column") ?? 0];
}

export function colouringChoice(colouring, label = "Colour by") {
  const options = corpus.colourings.map(({ name }) => [name, name]);
  return choice("colour", label, options, colouring.name, choose("colour"));
}
