// A colouring is { name, levels, codes, ordered }: item i has the level codes[i], or none when that is -1.
import { corpus } from "../data.js";
import { choice, h, own, whole } from "../dom.js";
import { choose } from "../route.js";

// Plotly's name for each shape, and its outline in a legend.
const SHAPES = [
  ["circle", "circle()"],
  ["square", "inset(5%)"],
  ["diamond", "polygon(50% 0, 100% 50%, 50% 100%, 0 50%)"],
  ["triangle-up", "polygon(50% 0, 100% 100%, 0 100%)"],
  ["triangle-down", "polygon(0 0, 100% 0, 50% 100%)"],
  ["triangle-left", "polygon(0 50%, 100% 0, 100% 100%)"],
  ["hourglass", "polygon(0 0, 100% 0, 0 100%, 100% 100%)"],
];
const RAMP = ["#440154", "#3b528b", "#21918c", "#5ec962", "#d8c700"]; // viridis, its yellow darkened for white paper

function alongRamp(share) {
  const place = Math.min(share * (RAMP.length - 1), RAMP.length - 1.001);
  const [from, to] = RAMP.slice(Math.floor(place));
  const channel = (colour, start) => Number.parseInt(colour.slice(start, start + 2), 16);
  const mixed = (start) => Math.round(channel(from, start) + (place % 1) * (channel(to, start) - channel(from, start)));
  return `rgb(${[1, 3, 5].map(mixed)})`;
}

/** Past the palette, colours come round again with another shape. */
export function markOf(colouring, code) {
  const { palette, missing } = corpus;
  const [symbol, outline] =
    SHAPES[colouring.ordered || code < 0 ? 0 : Math.floor(code / palette.length) % SHAPES.length];
  if (code < 0) return { color: missing, symbol, outline, level: "(none)" };
  const color = colouring.ordered ? alongRamp(code / (colouring.levels.length - 1)) : palette[code % palette.length];
  return { color, symbol, outline, level: colouring.levels[code] };
}

function swatch(colouring, code) {
  const { color, outline } = markOf(colouring, code);
  return h("span.swatch", { style: `background: ${color}; clip-path: ${outline}` });
}

/** The levels that a legend names. Of many ordered ones, a few show the direction. */
export function legendCodes({ codes, ordered }) {
  const used = [...new Set(codes)].sort((a, b) => (a < 0) - (b < 0) || a - b);
  const step = ordered ? Math.ceil(used.length / 12) : 1;
  return used.filter((code, place) => place % step === 0 || place === used.length - 1 || code < 0);
}

/** With `onPick`, each level is a button that picks it, or drops the pick. */
export function legend(colouring, picked, onPick) {
  const entry = (code) => {
    const content = [swatch(colouring, code), own(markOf(colouring, code).level)];
    const onclick = () => onPick(code === picked ? null : code);
    const button = { type: "button", id: `level${code}`, "aria-pressed": String(code === picked), onclick };
    return onPick ? h("button", button, content) : h("span", content);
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

/** Documents are coloured by cluster unless the reader has chosen a metadata column. */
export const colouringNamed = (name) => corpus.colourings.find((other) => other.name === name) ?? corpus.colourings[0];

export function colouringChoice(chosen) {
  const options = corpus.colourings.map(({ name }) => [name, name]);
  return choice("colour", "Colour by", options, chosen, choose("colour"));
}
