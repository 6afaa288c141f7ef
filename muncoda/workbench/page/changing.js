// A change of the workspace: its progress in the place of the views, its warnings, and their remedies.
import { request } from "page/data.js";
import { closeDialog, openDialog } from "page/dialog.js";
import { button, counted, h, opening, own, whole } from "page/dom.js";
import { action, fileButton, form, input, labelled, tick } from "workbench/forms.js";
import { about, currentStatus, get, post, status, withValues } from "workbench/session.js";
import { settingField, settingValue } from "workbench/settings.js";

const POLL_MS = 300;
const OF_READING = ["pdf_password", "text_column", "name_column", "name_pattern", "key"];
const panel = h("section.job.view");

function present(title, lead, ...content) {
  const isNew = panel.querySelector("h1")?.textContent !== title;
  if (isNew) panel.replaceChildren(opening(title, lead), h("div"));
  panel.lastChild.replaceChildren(h("div", content));
  document.querySelector("main").before(panel);
  document.body.classList.add("changing");
  if (isNew) panel.querySelector("h1").focus();
}

export function bar({ text, done, total }) {
  const count = total > 1 ? ` (${whole(done)} of ${whole(total)})` : "";
  return h("label.step", `${text}${count}`, h("progress", total > 1 ? { value: done, max: total } : {}));
}

export const showProgress = (title, ...content) =>
  present(title, "You may leave this page open, or come back to it.", h("div.card", content));

function showFailure(failure, wanted) {
  const back = () => {
    panel.remove();
    panel.replaceChildren();
    document.body.classList.remove("changing");
    if (status.state === "working") location.reload();
  };
  const content = h("div.card", { role: "alert" }, h("p.cause", failure.text), remedies(failure, wanted));
  present("That could not be done", "", content, h("div.buttons", button("Go back", back)));
}

/** Shows the job until it ends. Then the page loads again, at the map if it brought the first documents. */
export async function follow(wanted) {
  for (;;) {
    const { job } = await currentStatus();
    if (job.failure) return showFailure(job.failure, wanted);
    if (!job.running) break;
    const steps = job.steps.length ? job.steps : [{ text: "Working" }];
    const messages = job.messages.map(({ text, warning }) => h(warning ? "p.note" : "p.hint", text));
    showProgress(job.title, steps.map(bar), messages);
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
  sessionStorage.setItem("changed", "true");
  if (status.state !== "ready") history.replaceState(null, "", "#alike");
  else if (wanted?.remove) history.replaceState(null, "", "#files");
  location.reload();
}

/** `wanted` is a change, or a function that first prepares it, as an upload does. */
export async function change(wanted) {
  closeDialog();
  showProgress("Starting", bar({ text: "Working" }));
  try {
    const prepared = typeof wanted === "function" ? await wanted() : wanted;
    await post("changes", prepared);
    await follow(prepared);
  } catch (error) {
    showFailure({ text: error.message, remedies: [] });
  }
}

/** Each document is a `name` and a `label`. */
export function confirmRemoval(documents) {
  const remove = (values) => change({ remove: documents.map(({ name }) => name), purge: "purge" in values });
  const fields = [
    h("p.wide", own(documents.map(({ label }) => label).join("; "))),
    h("p.wide", "They leave every view, and the workspace's report. Your own files stay as they are."),
    status.can_purge &&
      h("div.wide", tick("purge", "Also erase their traces from the database's files, which takes longer")),
  ];
  openDialog(
    `Remove ${counted(documents.length, "document")}?`,
    form(fields, "Remove", remove, button("Keep", closeDialog)),
  );
}

async function sendSheet([sheet]) {
  const { drop } = await post("drops");
  await request(withValues(`drops/${drop}/metadata`, { name: sheet.name }), { method: "PUT", body: sheet });
  return { drop };
}

/** The change that applies a remedy: the one that `failed` again, or else one of the stored documents. */
function remedied(keyword, value, failed) {
  const base = failed ?? (OF_READING.includes(keyword) ? { drop: status.drop } : {});
  if (["replace", "pdf_password", "analyze"].includes(keyword)) return { ...base, [keyword]: value };
  return { ...base, settings: { ...base.settings, [keyword]: value } };
}

async function askForValue({ keyword, label }, failed) {
  const apply = (value) => change(remedied(keyword, value, failed));
  if (keyword === "pdf_password") {
    const field = labelled("Password", input(keyword, { type: "password", required: true }), "It is not stored.");
    return openDialog(
      label,
      form(field, "Read again", (values) => apply(values[keyword])),
    );
  }
  const setting = (await about()).settings[keyword];
  const now = status.state === "ready" ? await get("choices") : { settings: {} };
  const field = settingField(keyword, setting, now.settings[keyword], now.columns);
  openDialog(
    label,
    form(field, "Apply", (values) => apply(settingValue(setting, values[keyword]))),
  );
}

/** A button for each remedy of a warning. One that reads files again needs them to be still at hand. */
export function remedies(notice, failed) {
  const possible = notice.remedies.filter(({ keyword }) => !OF_READING.includes(keyword) || failed || status.drop);
  const apply = async (remedy) => {
    const { keyword, value } = remedy;
    if (keyword !== "remove")
      return value === null ? askForValue(remedy, failed) : change(remedied(keyword, value, failed));
    return confirmRemoval((await get("files")).documents.filter(({ name }) => value.includes(name)));
  };
  const offered = (remedy) =>
    remedy.keyword === "metadata"
      ? fileButton(remedy.label, {}, (files) => change(() => sendSheet(files)))
      : action(remedy.label, () => apply(remedy));
  return possible.length > 0 && h("span.buttons", possible.map(offered));
}

export const warningList = (notices) =>
  h(
    "ul.notices",
    notices.map((notice) => h("li", h("span", notice.text), remedies(notice))),
  );
