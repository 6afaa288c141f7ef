// The papers' figures, which the server draws.
import { once } from "page/data.js";
import { card, h, opening } from "page/dom.js";
import { address, placeOfChoice, visit } from "page/route.js";
import { asChoices, chosenValues, filledValues, questionFields } from "workbench/fields.js";
import { action, capitalised, form, problem } from "workbench/forms.js";
import { download, fetchFile, get } from "workbench/session.js";

const FORMATS = ["svg", "png", "pdf"];

export const figureKinds = once(() => get("figures"));
export const figureTitle = ({ name }) => capitalised(name.replace("-", " "));

async function pictureCard(kind, values) {
  const path = (format) => `figures/${kind.name}.${format}`;
  try {
    const { blob } = await fetchFile(path("svg"), values);
    const src = URL.createObjectURL(new Blob([blob], { type: "image/svg+xml" }));
    const image = h("img.drawn", { src, alt: kind.summary, onload: () => URL.revokeObjectURL(src) });
    const saving = FORMATS.map((own) => action(`Download ${own.toUpperCase()}`, () => download(path(own), values)));
    return h("section.card", h("div.buttons", saving), image);
  } catch (error) {
    return card("No figure", problem(error.message));
  }
}

export async function figureView(chosen) {
  const [kinds, choices] = await Promise.all([figureKinds(), get("choices")]);
  const names = kinds.map(({ name }) => name);
  const kind = kinds[placeOfChoice(chosen, "kind", names, "figure") ?? 0];
  const draw = (filled) =>
    visit(address("figure", [["kind", kind.name], ["asked", "yes"], ...asChoices(filledValues(kind, filled))]));
  const back = h("a", { href: address("ask") }, "All questions");
  return [
    opening(`Figure: ${figureTitle(kind)}`, kind.summary),
    h("section.card", form(questionFields(kind, chosen, choices), "Draw", draw, back)),
    chosen.has("asked") && (await pictureCard(kind, chosenValues(kind, chosen))),
  ];
}
