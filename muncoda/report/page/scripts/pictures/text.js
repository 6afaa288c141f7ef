// Text inside pictures: making it safe for Plotly, measuring it, and choosing the labels that fit.

export const FONT = '-apple-system, "Segoe UI", "Noto Sans", Helvetica, Arial, sans-serif';
export const INK = "#1f2933";
export const FAINT = "#e3e6ea";

const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f-\u202e\u2066-\u2069\ufb1d-\ufefc]/;

/** Plotly reads tags and entities in every text. No template is ever used, so %{...} needs no care. */
export function plain(text) {
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  return RIGHT_TO_LEFT.test(text) ? `\u2068${escaped}\u2069` : escaped;
}

export const lines = (...texts) => texts.map(plain).join("<br>");

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `100px ${FONT}`;
export const textWidth = (text, size) => (ruler.measureText(text).width * size) / 100;
export const widest = (texts, size) => texts.reduce((most, text) => Math.max(most, textWidth(text, size)), 0);

/** Text cut in the middle to fit a width, since names often differ only at one end. */
export function shortened(text, size, room) {
  const width = textWidth(text, size);
  if (width <= room) return text;
  const letters = [...text];
  const kept = Math.max(1, Math.floor((letters.length * room) / width / 2) - 1);
  return `${letters.slice(0, kept).join("")}…${letters.slice(-kept).join("")}`;
}

/** Tick labels for the rows in view: every row's when there is room, otherwise evenly spaced ones. */
export function rowTicks(labels, range, pixels, room) {
  const [low, high] = [Math.min(...range), Math.max(...range)];
  const pitch = pixels / (high - low);
  const size = pitch < 8 ? 10 : Math.min(12, Math.floor(pitch) - 1);
  const step = pitch < 8 ? Math.ceil(18 / pitch) : 1;
  const tickvals = [...labels.keys()].filter((row) => row >= low && row <= high && row % step === 0);
  const ticktext = tickvals.map((row) => plain(shortened(labels[row], size, room)));
  return { tickmode: "array", tickvals, ticktext, tickfont: { size } };
}

// biome-ignore format: a compass
const AROUND = [[1, 0], [-1, 0], [0, -1], [0, 1], [0.8, -0.8], [0.8, 0.8], [-0.8, -0.8], [-0.8, 0.8]];

/**
 * The labels that fit without touching each other or an obstacle, earlier ones first. All is in pixels, and a box is
 * its centre with half its width and height.
 */
export function placeLabels(labels, { width, height, obstacles, centred, most }) {
  const taken = [...obstacles];
  const placed = [];
  const apart = (a, b) => Math.abs(a.x - b.x) >= a.w + b.w || Math.abs(a.y - b.y) >= a.h + b.h;
  const inside = (box) => box.x >= box.w && box.y >= box.h && box.x + box.w <= width && box.y + box.h <= height;
  for (const label of labels) {
    if (placed.length >= most) break;
    if (!inside({ ...label, w: 0, h: 0 })) continue;
    const [w, h] = [textWidth(label.text, label.size) / 2 + 2, 0.62 * label.size];
    const gap = centred ? 2 : label.radius + 3;
    const box = (centred ? [[0, 0], ...AROUND] : AROUND)
      .map(([across, down]) => ({ x: label.x + across * (gap + w), y: label.y + down * (gap + h), w, h }))
      .find((box) => inside(box) && taken.every((other) => apart(box, other)));
    if (!box) continue;
    taken.push(box);
    placed.push({ ...label, x: box.x, y: box.y });
  }
  return placed;
}
