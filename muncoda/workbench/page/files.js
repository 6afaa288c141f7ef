// What the workspace holds: adding and removing documents, their warnings, the settings, and files to take away.
import { closeDialog, openDialog } from "page/dialog.js";
import { button, card, counted, folded, h, hint, opening, own } from "page/dom.js";
import { address } from "page/route.js";
import { cell, table } from "page/table.js";
import { change, confirmRemoval, warningList } from "workbench/changing.js";
import { downloadsCard } from "workbench/downloads.js";
import { dropZone } from "workbench/dropping.js";
import { capitalised, form } from "workbench/forms.js";
import { about, get, status } from "workbench/session.js";
import { settingField, settingText, settingValue } from "workbench/settings.js";

const FIRST_NOTICES = 2; // more would push the map off the screen

const noticesOf = ({ warnings, skipped }) => [
  ...skipped.map((file) => ({ ...file, text: `${file.path} was not read. ${file.text}` })),
  ...warnings,
];

/** Once, after a change: what the workspace now holds, and what may need mending. */
export async function arrivalBanner() {
  const read = await get("files");
  const notices = noticesOf(read).sort((a, b) => (b.remedies.length > 0) - (a.remedies.length > 0));
  const more = notices.slice(FIRST_NOTICES);
  const banner = h(
    "aside.banner",
    { role: "status" },
    h(
      "div.buttons",
      h("strong", `The workspace holds ${counted(read.documents.length, "document")}.`),
      h("a", { href: address("files") }, "See what was read"),
      button("Dismiss", () => banner.remove()),
    ),
    warningList(notices.slice(0, FIRST_NOTICES)),
    more.length > 0 && folded(counted(more.length, "more warning"), () => warningList(more)),
  );
  addEventListener("hashchange", () => banner.remove());
  return banner;
}

function confirmErasure() {
  const effect =
    "The database only marks removed text as free, so it can still be found in its files. This builds them anew, with all else kept. It takes about as long as reading the documents did.";
  const erase = () => change({ purge: true });
  openDialog("Erase removed text?", form(h("p.wide", effect), "Erase", erase, button("Cancel", closeDialog)));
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
  const buttons = h("div.buttons", remove, status.can_purge && button("Erase removed text", confirmErasure));
  return card("What was read", table([columns, ...documents.map(row)], { name: "files" }), buttons);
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
  return [
    opening("Files", `${counted(read.documents.length, "document")} in the folder `, own(status.name), "."),
    notices.length > 0 && card("Warnings", warningList(notices)),
    card("Add documents or metadata", dropZone(described.tables)),
    documentsCard(read.documents),
    downloadsCard(),
    card(
      "Settings",
      hint("They say how the text becomes words, pairs and scores. An empty field means the default."),
      folded("Change the settings", () => settingsForm(described.settings, choices)),
      folded("The built-in stop words", async () => h("p", (await get("stop-words")).join(", "))),
    ),
  ];
}
