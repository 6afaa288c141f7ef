// Choosing files, folders and sheets, and sending them to the workspace.
import { request } from "page/data.js";
import { button, counted, folded, h, hint, own } from "page/dom.js";
import { bar, change, showProgress } from "workbench/changing.js";
import { fileButton, form, input, labelled, problem, select } from "workbench/forms.js";
import { post, status, withValues } from "workbench/session.js";

const AT_ONCE = 4;
const NAMED = 12;
const ROLES = [
  ["metadata", "describes the documents"],
  ["documents", "has a document in each row"],
];

/** The files at or below a dropped entry, as [path, file]. A folder is listed a batch at a time. */
async function filesOf(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((...ends) => entry.file(...ends))]];
  const reader = entry.createReader();
  const found = [];
  for (;;) {
    const batch = await new Promise((...ends) => reader.readEntries(...ends));
    if (!batch.length) return found;
    for (const child of batch) if (!child.name.startsWith(".")) found.push(...(await filesOf(child)));
  }
}

async function dropped(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const each = items.map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry ? filesOf(entry) : [[file.name, file]];
  });
  return (await Promise.all(each)).flat();
}

async function upload(files, roleOf) {
  const { drop } = await post("drops");
  const waiting = [...files];
  let done = 0;
  const tell = () => showProgress("Sending the files", bar({ text: "Files sent", done, total: files.size }));
  const send = async () => {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const [name, body] = next;
      try {
        await request(withValues(`drops/${drop}/${roleOf(name)}`, { name }), { method: "PUT", body });
      } catch (error) {
        waiting.length = 0;
        throw error;
      }
      done++;
      tell();
    }
  };
  tell();
  const failed = (await Promise.allSettled(Array.from({ length: AT_ONCE }, send))).find(({ reason }) => reason);
  if (failed) throw failed.reason;
  return drop;
}

/** The files gather here, over several drops, until the analyst has them read. `tables` are extensions. */
export function dropZone(tables) {
  const files = new Map();
  const gathered = h("div", { "aria-live": "polite" });
  const isTable = (path) => tables.some((extension) => path.toLowerCase().endsWith(extension));

  function read(values) {
    const roleOf = (path) => values[`role ${path}`] ?? "documents";
    const settings = values.text_column ? { text_column: values.text_column } : {};
    const pdf_password = values.pdf_password ?? "";
    return change(async () => ({ drop: await upload(files, roleOf), settings, pdf_password }));
  }

  function show() {
    const paths = [...files.keys()].sort();
    const [sheets, others] = [paths.filter(isTable), paths.filter((path) => !isTable(path))];
    const usual = others.length || status.state === "ready" ? "metadata" : "documents";
    const names = others.slice(0, NAMED).join(", ") + (others.length > NAMED ? " and more" : "");
    const fields = [
      others.length > 0 && h("p.wide", h("strong", `${counted(others.length, "document")}: `), own(names)),
      sheets.map((path) => labelled(own(path), select(`role ${path}`, ROLES, usual))),
      h(
        "div.wide",
        folded("If a PDF is locked, or a table holds the texts", () => [
          labelled("Password of the PDFs", input("pdf_password", { type: "password" }), "It is not stored."),
          labelled("The table's column with the text", input("text_column")),
        ]),
      ),
    ];
    const clear = button("Clear", () => {
      files.clear();
      show();
    });
    gathered.replaceChildren(files.size ? form(fields, `Read ${counted(files.size, "file")}`, read, clear) : "");
    gathered.querySelector("[type=submit]")?.focus();
  }

  function gather(found) {
    for (const [path, file] of found) if (!/(^|\/)\./.test(path)) files.set(path, file);
    show();
  }

  const chosen = (list) => gather(list.map((file) => [file.webkitRelativePath || file.name, file]));
  const ondragover = (event) => {
    event.preventDefault();
    zone.classList.toggle("over", event.type === "dragover");
  };
  const ondrop = (event) => {
    ondragover(event);
    dropped(event.dataTransfer).then(gather, (error) => gathered.append(problem(error.message)));
  };
  const zone = h(
    "div.drop-zone",
    { ondragover, ondragleave: ondragover, ondrop },
    h("p", "Drop files or a folder here, with a sheet of metadata if you have one"),
    h(
      "div.buttons",
      fileButton("Choose files", { multiple: true, id: "files" }, chosen),
      fileButton("Choose a folder", { webkitdirectory: true, id: "folder" }, chosen),
    ),
    hint("PDF, Word, web pages, text and more. The sheet is CSV or Excel, with a row for each file."),
  );
  return [zone, gathered];
}
