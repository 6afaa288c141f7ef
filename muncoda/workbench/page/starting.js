// The views of a workspace that has no documents to show.
import { card, h, opening } from "page/dom.js";
import { change, remedies } from "workbench/changing.js";
import { dropZone } from "workbench/dropping.js";
import { action } from "workbench/forms.js";
import { about, status } from "workbench/session.js";

export async function startView() {
  const lead = "Compare two to a few thousand documents on one subject. They stay on this computer.";
  return [opening("Start with your documents", lead), h("section.card", dropZone((await about()).tables))];
}

/** The graph cannot be read: it is half written, or its server cannot be reached. */
export async function blockedView() {
  const finish = action("Finish with the documents that are stored", () => change({}));
  return [
    opening("This workspace cannot be shown yet", "The page goes on by itself as soon as it can."),
    card("Why", h("p.cause", status.failure.text), h("div.buttons", finish, remedies(status.failure))),
    card("Or add the files again", dropZone((await about()).tables)),
  ];
}
