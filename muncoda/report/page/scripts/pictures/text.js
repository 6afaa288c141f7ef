// Text in pictures. Pictures carry their styles as attributes, so that a saved one looks the same.
import { s } from "page/dom.js";

export const FONT = '"Segoe UI", "Noto Sans", Helvetica, Arial, sans-serif';
export const [INK, SOFT, LINE, ACCENT] = ["#1f2933", "#52606d", "#c5cbd3", "#c2410c"];
const ruler = document.createElement("canvas").getContext("2d");
const widths = new Map();

export function textWidth(text, size, weight = 400) {
  const key = `${weight} ${text}`;
  if (!widths.has(key)) {
    ruler.font = `${weight} 100px ${FONT}`;
    widths.set(key, ruler.measureText(text).width / 100);
  }
  return widths.get(key) * size;
}

export const widest = (texts, size) => texts.reduce((most, text) => Math.max(most, textWidth(text, size, 600)), 0);

/** Text that is too wide loses its end. */
export function shortened(text, size, room) {
  const letters = [...text];
  if (textWidth(text, size) <= room) return text;
  while (letters.length > 1 && textWidth(`${letters.join("")}…`, size) > room) letters.pop();
  return `${letters.join("")}…`;
}

export function wrapped(text, size, room, weight) {
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && textWidth(longer, size, weight) <= room) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

export const svgText = (text, x, y, size, more = {}) =>
  s("text", { x, y, "font-size": size, fill: INK, ...more }, text);

export const sheet = (width, height, ...content) =>
  s("svg", { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": FONT }, content);

/** Part of a picture that leads to an `href` or calls `onPick`. The keyboard has the picture's table instead. */
export function target({ href, onPick, title }, ...content) {
  const properties = href ? { href, tabindex: -1 } : { onclick: onPick, class: onPick && "picks" };
  return s(href ? "a" : "g", properties, title && s("title", title), content);
}
