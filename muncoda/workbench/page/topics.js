// Editing one topic of the codebook.
import { redraw } from "page/app.js";
import { request } from "page/data.js";
import { closeDialog, openDialog } from "page/dialog.js";
import { button, h } from "page/dom.js";
import { address } from "page/route.js";
import { form, labelled } from "workbench/forms.js";
import { post, reloadAt, unwatched, withValues } from "workbench/session.js";

function confirmDeletion({ name }) {
  const remove = async () => {
    await unwatched(() => request(withValues("codebook/topic", { topic: name }), { method: "DELETE" }));
    reloadAt(address("codebook"));
  };
  const effect = h("p.wide", "Your verdicts on its sentences are deleted with it.");
  openDialog(`Delete “${name}”?`, form(effect, "Delete", remove, button("Keep", closeDialog)));
}

/** Quotation marks keep a term whole that would be parted or read as an exclusion. */
const lines = (terms) => terms.map((term) => (/[,;|，、；]| OR | NOT /.test(term) ? `"${term}"` : term)).join("\n");

function edit(topic) {
  const area = (label, name, text, help) =>
    h("div.wide", labelled(label, h("textarea", { name, rows: name === "terms" ? 8 : 2, dir: "auto" }, text), help));
  const unused = topic.unused.length ? ` No document has: ${topic.unused.join("; ")}.` : "";
  const fields = [
    area(
      "Terms",
      "terms",
      lines(topic.terms),
      `One on each line. Put one that holds a comma in quotation marks. With none, the name is the term.${unused}`,
    ),
    area("Exclusions", "exclusions", lines(topic.exclusions), "A sentence with one of these does not count."),
    area("Description", "description", topic.description, "It helps to find other wordings."),
  ];
  const save = async (values) => {
    await post("codebook/topic", { name: topic.name, ...values });
    await redraw();
    closeDialog();
  };
  const remove = button("Delete the topic", () => confirmDeletion(topic));
  openDialog(topic.name, form(fields, "Save and code again", save, remove));
}

export function topicEditor(topic) {
  const made = button("Edit terms", () => edit(topic));
  made.ariaLabel = `Edit terms of ${topic.name}`;
  return made;
}
