// Fields and buttons that wait for the server.
import { h } from "page/dom.js";

let lists = 0;

export const inWords = (name) => name.replaceAll("_", " ");
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
export const listed = (text, separator = ",") =>
  text
    .split(separator)
    .map((part) => part.trim())
    .filter(Boolean);

export const labelled = (label, control, help) => h("label.field", h("span", label), control, help && h("small", help));

/** `suggestions` are texts, or [value, text]. */
export function input(name, { suggestions, ...attributes } = {}) {
  const list = suggestions?.length ? `list-${++lists}` : null;
  const options = suggestions?.map((own) => (Array.isArray(own) ? own : [own]));
  return [
    h("input", { name, list, autocomplete: "off", dir: "auto", ...attributes }),
    list &&
      h(
        "datalist",
        { id: list },
        options.map(([value, text]) => h("option", { value }, text)),
      ),
  ];
}

export function select(name, options, chosen) {
  const option = ([value, text]) => h("option", { value, selected: value === chosen }, text);
  return h("select", { name }, options.map(option));
}

export const tick = (name, label, checked = false) =>
  h("label.tick", h("input", { type: "checkbox", name, checked }), label);

export const problem = (text) => h("p.problem", { role: "alert" }, text);

/** Runs the work with the control marked as busy, and shows in `outlet` why it failed. */
async function attempt(control, outlet, work) {
  if (control.ariaBusy === "true") return;
  control.ariaBusy = "true";
  outlet.replaceChildren();
  try {
    await work();
  } catch (error) {
    outlet.replaceChildren(problem(error.message));
  } finally {
    control.ariaBusy = null;
  }
}

export function action(label, work) {
  const outlet = h("span");
  const button = h("button", { type: "button", onclick: () => attempt(button, outlet, work) }, label);
  return h("span.action", button, outlet);
}

/** `onSubmit` gets the fields' values by name. `more` stands beside the button. */
export function form(fields, label, onSubmit, more) {
  const [outlet, button] = [h("div"), h("button.primary", { type: "submit" }, label)];
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(button, outlet, () => onSubmit(Object.fromEntries(new FormData(element))));
  };
  const element = h("form.form", { onsubmit }, h("div.fields", fields), h("div.buttons", button, more), outlet);
  return element;
}

/** A button that opens the system's dialog for choosing files. */
export function fileButton(label, attributes, onChosen) {
  const onchange = () => {
    onChosen([...chooser.files]);
    chooser.value = "";
  };
  const chooser = h("input", { type: "file", hidden: true, onchange, ...attributes });
  return [h("button", { type: "button", onclick: () => chooser.click() }, label), chooser];
}
