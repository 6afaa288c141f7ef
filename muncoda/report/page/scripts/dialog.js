// The one dialog. It is an entry of the history: Back closes it, and returns to it from a link that was followed.
import { button, h } from "page/dom.js";
import { freshName } from "page/route.js";

const dialog = h("dialog", { "aria-labelledby": "dialog-title" });
const contents = new Map();
let shown = null;

const wanted = () => contents.get(history.state?.dialog);

export function openDialog(title, ...content) {
  const heading = h("div.dialog-head", h("h2", { id: "dialog-title" }, title), button("Close", closeDialog));
  const name = freshName();
  contents.set(name, { body: h("div", heading, content), top: 0, opener: document.activeElement });
  history.pushState({ ...history.state, dialog: name }, "");
  showDialogOfHistory();
}

export const closeDialog = () => dialog.close();

/** Opens or closes the dialog, as the present entry of the history has it. */
export function showDialogOfHistory(mayOpen = true) {
  if (dialog.open) shown.top = dialog.scrollTop;
  if (!wanted()) dialog.close();
  if (!wanted() || !mayOpen || (dialog.open && shown === wanted())) return;
  shown = wanted();
  dialog.replaceChildren(shown.body);
  if (dialog.open) dialog.querySelector("button").focus();
  else dialog.showModal();
  dialog.querySelector("form :is(input:not([type=checkbox]), textarea, select)")?.focus();
  dialog.scrollTop = shown.top;
}

dialog.onclose = () => {
  if (dialog.open) return;
  shown.opener.focus({ preventScroll: true });
  if (wanted() === shown) history.back();
};
// The second click of a double-click must not act on the dialog that the first one opened.
let pressedInside = false;
dialog.addEventListener("mousedown", (event) => {
  if (event.detail === 1) pressedInside = true;
  else if (!pressedInside) event.preventDefault();
});
document.addEventListener("mousedown", (event) => {
  if (!dialog.contains(event.target)) pressedInside = false;
});
dialog.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && !pressedInside) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);
document.body.append(dialog);
