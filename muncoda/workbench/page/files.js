// What the workspace holds: adding and removing documents, their warnings, the settings, and files to take away.
import { closeDialog, openDialog } from "page/dialog.js";
import { button, card, counted, folded, h, hint, opening, own } from "page/dom.js";
import { address } from "page/route.js";
import { cell, table } from "page/table.js";
import { change, remedies, warningList } from "workbench/changing.js";
import { dropZone } from "workbench/dropping.js";
import { action, capitalised, form } from "workbench/forms.js";
import { about, download, get, status } from "workbench/session.js";
import { settingField, settingText, settingValue } from "workbench/settings.js";

const EXPORTS = [
  ["xlsx", "Tables (XLSX)"],
  ["csv", "Tables (CSV)"],
  ["gexf", "Network for Gephi"],
  ["graphml", "Network as GraphML"],
  ["vosviewer", "Network for VOSviewer"],
  ["bloom", "Perspective for Bloom"],
];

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

const noticesOf = ({ warnings, skipped }) => [
  ...skipped.map((file) => ({ ...file, text: `${file.path} was not read. ${file.text}` })),
  ...warnings,
];

/** Once, after a change: what the workspace now holds, and what may need mending. */
export async function arrivalBanner() {
  const read = await get("files");
  const banner = h(
    "aside.banner",
    { role: "status" },
    h(
      "div.buttons",
      h("strong", `The workspace holds ${counted(read.documents.length, "document")}.`),
      h("a", { href: address("files") }, "See what was read"),
      button("Dismiss", () => banner.remove()),
    ),
    warningList(noticesOf(read).slice(0, 5)),
  );
  addEventListener("hashchange", () => banner.remove());
  return banner;
}

export function confirmRemoval(documents) {
  const remove = () => change({ remove: documents.map(({ name }) => name) });
  const names = h("p.wide", own(documents.map(({ label }) => label).join(", ")));
  const effect = h("p.wide", "Their text leaves the workspace, with its report. Your own files stay as they are.");
  openDialog(
    `Remove ${counted(documents.length, "document")}?`,
    form([names, effect], "Remove", remove, button("Keep", closeDialog)),
  );
}

function documentsCard(documents) {
  const ticked = new Set();
  const remove = button("Remove the ticked documents", () => confirmRemoval([...ticked]));
  remove.disabled = true;
  const row = (own) => {
    const onchange = ({ target }) => {
      ticked[target.checked ? "add" : "delete"](own);
      remove.disabled = !ticked.size;
    };
    const box = h("input", { type: "checkbox", "aria-label": `Tick ${own.label}`, onchange });
    const link = h("a", { href: address("document", { document: own.name }) }, own.label);
    const files = own.files.length > 1 ? counted(own.files.length, "file") : own.files[0];
    const warnings = own.warnings.map(({ text }) => text).join(" ");
    return [cell(own.label, h("span.tick", box, link)), files, own.pages, own.sentences, own.language, warnings];
  };
  const columns = ["Document", "File", "Pages", "Sentences", "Language", "Warnings"];
  return card("What was read", table([columns, ...documents.map(row)], { name: "files" }), h("div.buttons", remove));
}

/** Only the settings that were edited are sent, so the others go on following the documents. */
function settingsForm(described, { settings, columns }) {
  const groups = Map.groupBy(Object.entries(described), ([, own]) => own.group);
  const fields = [...groups].map(([group, own]) =>
    h(
      "details.wide",
      h("summary", capitalised(group)),
      h(
        "div.fields",
        own.map(([name, one]) => settingField(name, one, settings[name], columns)),
      ),
    ),
  );
  return form(fields, "Apply", (values) => {
    const edited = Object.entries(values).filter(
      ([name, text]) => text !== settingText(described[name], settings[name]),
    );
    if (!edited.length) throw new Error("No setting was changed.");
    return change({
      settings: Object.fromEntries(edited.map(([name, text]) => [name, settingValue(described[name], text)])),
    });
  });
}

export async function filesView() {
  const [read, described, choices] = await Promise.all([get("files"), about(), get("choices")]);
  const notices = noticesOf(read);
  const exports = EXPORTS.map(([format, label]) => action(label, () => download("download/export", { format })));
  return [
    opening("Files", `${counted(read.documents.length, "document")} in the folder `, own(status.name), "."),
    notices.length > 0 && card("Warnings", warningList(notices)),
    card("Add documents or metadata", dropZone(described.tables)),
    documentsCard(read.documents),
    card(
      "Download",
      hint("The report is one page to send on. It works without MUNCoDA."),
      h(
        "div.buttons",
        action("Report", () => download("download/report")),
        exports,
      ),
    ),
    card(
      "Settings",
      hint("They say how the text becomes words, pairs and scores. An empty field means the default."),
      folded("Change the settings", () => settingsForm(described.settings, choices)),
      folded("The built-in stop words", async () => h("p", (await get("stop-words")).join(", "))),
    ),
  ];
}
