// Controls that choose one of several. Neither acts on a half-typed name.
import { h, own } from "page/dom.js";

const TYPING_PAUSE = 900; // milliseconds

/** A labelled short list of [value, text]. From the keyboard, the choice holds at Enter or after a pause. */
export function choice(id, label, options, chosen, onChoose) {
  let [typing, timer] = [false, null];
  const commit = () => {
    clearTimeout(timer);
    timer = null;
    if (select.isConnected) onChoose(select.value);
  };
  const events = {
    onpointerdown() {
      typing = false;
    },
    onkeydown(event) {
      typing = event.key !== "Enter";
      if (!typing && timer) commit();
    },
    onchange() {
      clearTimeout(timer);
      if (typing) timer = setTimeout(commit, TYPING_PAUSE);
      else commit();
    },
  };
  const option = ([value, text]) => h("option", { value, selected: value === chosen }, text);
  const select = h("select", { id, ...events }, options.map(option));
  return h("div.choice", h("label", { for: id }, label), select);
}

const simple = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** The options that hold the typed text: first those that it names, then those that it begins. */
function matching(options, typed) {
  const wanted = simple(typed.trim());
  const rank = ({ text, also = "" }) => {
    const names = [simple(text), simple(also)];
    if (wanted && names.includes(wanted)) return 0;
    if (names.some((name) => name.startsWith(wanted))) return 1;
    return names.some((name) => name.includes(wanted)) ? 2 : 3;
  };
  return [0, 1, 2].flatMap((own) => options.filter((option) => rank(option) === own));
}

/** A long list of { value, text, also } that narrows as one types. The element's `show(value)` sets it from outside. */
export function picker(id, label, options, chosen, onPick) {
  const list = h("ul", { id: `${id}-options`, role: "listbox", "aria-label": label, hidden: true, tabindex: -1 });
  let [shown, active] = [[], 0];
  const show = (value) => {
    chosen = value;
    input.value = options.find((option) => option.value === value)?.text ?? "";
    list.hidden = true;
    input.ariaExpanded = "false";
    input.removeAttribute("aria-activedescendant");
  };
  const pick = (option) => {
    show(option.value);
    onPick(option.value);
  };
  const activate = (place) => {
    if (!shown.length) return;
    list.children[active].ariaSelected = "false";
    active = Math.max(0, Math.min(shown.length - 1, place));
    const item = list.children[active];
    item.ariaSelected = "true";
    list.scrollTop = item.offsetTop - list.clientHeight / 2;
    input.setAttribute("aria-activedescendant", item.id);
  };
  const open = (typed) => {
    [shown, active] = [matching(options, typed), 0];
    const item = (option, place) => {
      const also = option.also && !option.text.includes(option.also) && h("small", option.also);
      return h("li", { id: `${id}-${place}`, role: "option", onclick: () => pick(option) }, own(option.text), also);
    };
    list.replaceChildren(...(shown.length ? shown.map(item) : [h("li.none", "Nothing has that name.")]));
    list.hidden = false;
    input.ariaExpanded = "true";
    activate(typed ? 0 : shown.findIndex((option) => option.value === chosen));
  };
  const onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && list.hidden) open("");
    else if (step) activate(active + step);
    else if (event.key === "Enter" && !list.hidden && shown.length) pick(shown[active]);
    else if (event.key === "Escape" && !list.hidden) show(chosen);
    else return;
    event.preventDefault();
  };
  const input = h("input", {
    id,
    role: "combobox",
    autocomplete: "off",
    spellcheck: "false",
    placeholder: "Type a name…",
    "aria-controls": list.id,
    onkeydown,
    onfocus: () => input.select(),
    onblur: () => show(chosen),
    oninput: () => open(input.value),
    onclick() {
      if (list.hidden) input.select();
      if (list.hidden) open("");
    },
  });
  list.onmousedown = (event) => event.preventDefault(); // keeps the focus in the field
  show(chosen);
  return Object.assign(h("div.choice.picker", h("label", { for: id }, label), input, list), { show });
}
