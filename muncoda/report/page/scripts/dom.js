// Building blocks of the page. Text enters it through text nodes alone, so it is never read as markup.

const elementsOf = (namespace) => {
  return (selector, ...children) => {
    const [tag, ...classes] = selector.split(".");
    const element = document.createElementNS(namespace, tag);
    if (classes.length) element.classList.add(...classes);
    const properties = children[0]?.constructor === Object ? children.shift() : {};
    for (const [name, value] of Object.entries(properties)) {
      if (name.startsWith("on")) element[name] = value;
      else if (value !== false && value != null) element.setAttribute(name, value);
    }
    for (const child of children.flat(Infinity)) if (child != null && child !== false) element.append(child);
    return element;
  };
};

/** An element from "tag.class.class", with optional properties before its children. */
export const h = elementsOf("http://www.w3.org/1999/xhtml");
/** The same for SVG. */
export const s = elementsOf("http://www.w3.org/2000/svg");

/** Users' text, kept from turning the text around it when it runs right to left. */
export const own = (text) => h("bdi", text);

const WHOLE = new Intl.NumberFormat("en");
export const whole = (value) => (value == null ? "–" : WHOLE.format(value));
export const score = (value) => (value == null ? "–" : value.toFixed(3));
export function percent(share) {
  if (share == null) return "–";
  if (share > 0 && share < 0.0005) return "<0.1%";
  return `${(100 * share).toFixed(share > 0 && share < 0.0995 ? 1 : 0)}%`;
}
export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

export const empty = (...reason) => h("p.empty", reason);
export const hint = (...text) => h("p.hint", text);
export const notes = (sentences) => sentences.map((sentence) => h("p.note", sentence));
export const warning = (...text) => h("p.warning", text);
export const card = (title, ...body) => h("section.card", h("h2", title), body);
export const opening = (title, ...lead) => h("div.opening", h("h1", { tabindex: -1 }, title), h("p", lead));
export const chips = (items, otherwise) => (items.length ? h("div.chips", items) : otherwise && empty(otherwise));
export const joined = (items, joint = ", ") => items.flatMap((item, place) => (place ? [joint, item] : [item]));
export const button = (text, onclick, more = {}) => h("button", { type: "button", onclick, ...more }, text);
/** A button that looks like a link and opens a dialog. */
export const opener = (text, onclick) => button(text, onclick, { class: "opener", "aria-haspopup": "dialog" });
export const onward = (href, text) => h("a", { href }, text, "\u00a0→");

export function tiles(entries) {
  const tile = ([label, value]) => h("div", h("dt", label), h("dd", value));
  return h("dl.tiles", entries.map(tile));
}

/** A disclosure whose body is made when it is first opened. */
export function folded(summary, body) {
  const details = h("details", h("summary", summary));
  details.addEventListener("toggle", async () => details.append(h("div", await body())), { once: true });
  return details;
}

/** A list that shows `step` items at a time. `draw` may be async. */
export async function growing(items, step, draw, selector = "div") {
  const list = h(selector);
  let shown = 0;
  const more = button("", grow, { class: "more" });
  async function grow() {
    const next = items.slice(shown, shown + step);
    shown += next.length;
    list.append(...(await Promise.all(next.map(draw))));
    more.textContent = `Show more (${whole(items.length - shown)} left)`;
    more.hidden = shown === items.length;
  }
  await grow();
  return [list, more];
}
