// Renaming and merging a theme, and making a topic of it.
import { forgetViews } from "page/app.js";
import { corpus } from "page/corpus.js";
import { openDialog } from "page/dialog.js";
import { button, h, own } from "page/dom.js";
import { address, visit } from "page/route.js";
import { action, form, input, labelled, tick } from "workbench/forms.js";
import { get, post, reloadAt, unwatched } from "workbench/session.js";

/** Every part of the page names themes, so it is loaded again. */
async function store(path, body) {
  const { theme } = await unwatched(() => post(path, body));
  reloadAt(address("theme", { theme }));
}

function renaming(name) {
  const field = labelled("Name", input("name", { value: name, required: true, maxlength: 100 }));
  const rename = (values) => store("themes/merge", { themes: [name], name: values.name });
  openDialog(`Rename “${name}”`, form(field, "Rename", rename));
}

function merging(name) {
  const others = corpus.themes.names.filter((other) => other !== name).sort((a, b) => a.localeCompare(b));
  const ticks = others.map((other, place) => tick(`other ${place}`, own(other)));
  const fields = [
    labelled("Name of the merged theme", input("name", { value: name, required: true, maxlength: 100 })),
    h("fieldset.wide", h("legend", "Merge it with"), h("div.ticks", ticks)),
  ];
  const merge = (values) => {
    const ticked = others.filter((_, place) => `other ${place}` in values);
    if (!ticked.length) throw new Error("Tick at least one other theme.");
    return store("themes/merge", { themes: [name, ...ticked], name: values.name });
  };
  openDialog(`Merge “${name}”`, form(fields, "Merge", merge));
}

export function themeControls(number) {
  const name = corpus.themes.names[number];
  const asTopic = async () => {
    const { topics } = await post("codebook/theme", { theme: name });
    forgetViews();
    visit(address("review", { topic: topics[0] }));
  };
  const controls = h(
    "div.buttons",
    button("Rename", () => renaming(name)),
    button("Merge with others", () => merging(name)),
    action("Review it as a topic", asTopic),
  );
  const undo = action("Undo my renaming or merger", () => store("themes/reset", { theme: name }));
  get("themes/edits").then((edits) => edits.some((edit) => edit.name === name) && controls.append(undo));
  return controls;
}
