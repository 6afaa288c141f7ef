// Building blocks of the page. Text enters it through text nodes alone, so it is never read as markup.

/** An element from "tag.class.class", with optional properties before its children. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

/** Users' text, kept from turning the text around it when it runs right to left. */
export const own = (text) => h("bdi", text);

const WHOLE = new Intl.NumberFormat("en");
export const whole = (value) => (value == null ? "–" : WHOLE.format(value));
export const score = (value) => (value == null ? "–" : value.toFixed(3));
export const percent = (share) =>
  share == null ? "–" : `${(100 * share).toFixed(share > 0 && share < 0.0095 ? 1 : 0)}%`;
export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

export const empty = (...reason) => h("p.empty", reason);
export const hint = (...text) => h("p.hint", text);
export const notes = (sentences) => sentences.map((sentence) => h("p.note", sentence));
export const card = (title, ...body) => h("section.card", h("h2", title), body);
export const opening = (title, ...lead) => h("div.opening", h("h1", { tabindex: -1 }, title), h("p", lead));
export const command = (text) => h("code", { dir: "ltr" }, text);
export const chips = (items, otherwise) => (items.length ? h("div.chips", items) : empty(otherwise));
export const joined = (items) => items.flatMap((item, place) => (place ? [", ", item] : [item]));

export function tiles(entries) {
  const tile = ([label, value]) => h("div", h("dt", label), h("dd", value));
  return h("dl.tiles", entries.map(tile));
}

/** A disclosure whose body is made when it is first opened. */
export function folded(summary, body) {
  const details = h("details", h("summary", summary));
  details.addEventListener("toggle", () => details.append(h("div", body())), { once: true });
  return details;
}

function shown(value) {
  if (typeof value === "string") return own(value);
  return Number.isInteger(value) ? whole(value) : (value ?? "–");
}

/** A table with the column names in its first row. Cells are numbers, text or elements. */
export function table([columns, ...rows]) {
  const numeric = columns.map((_, column) => rows.some((row) => typeof row[column] === "number"));
  const cell = (tag) => (value, column) => h(numeric[column] ? `${tag}.number` : tag, shown(value));
  const body = rows.map((row) => h("tr", row.map(cell("td"))));
  return h("div.scroll", { tabindex: 0 }, h("table", h("thead", h("tr", columns.map(cell("th")))), h("tbody", body)));
}

/** A labelled list of [value, text] to choose from. */
export function choice(id, label, options, chosen, onChoose) {
  const option = ([value, text]) => h("option", { value, selected: value === chosen }, text);
  const select = h("select", { id, onchange: () => onChoose(select.value) }, options.map(option));
  return h("label.choice", h("span", label), select);
}
