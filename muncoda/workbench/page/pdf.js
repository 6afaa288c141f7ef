// A PDF's page, with a sentence marked on it.
import { openDialog } from "page/dialog.js";
import { button, h, hint, opener, own } from "page/dom.js";
import { form, input, labelled, problem } from "workbench/forms.js";
import { get, post } from "workbench/session.js";

function mark([left, top, right, bottom]) {
  const [x, y, width, height] = [left, top, right - left, bottom - top].map((share) => `${100 * share}%`);
  return h("span.pdf-mark", { style: `left:${x};top:${y};width:${width};height:${height}` });
}

async function fill(holder, sentence, page) {
  try {
    const shown = await get("pdf-page", { sentence, page });
    const turn = (label, to) => {
      const made = button(label, () => fill(holder, sentence, to));
      made.disabled = to < 1 || to > shown.pages;
      return made;
    };
    const [width, height] = shown.size;
    const image = h("img", { src: shown.image, width, height, alt: `Page ${shown.page}, which has: ${shown.text}` });
    const isLost = shown.page === shown.own_page && !shown.marks.length;
    const focused = holder.contains(document.activeElement) && document.activeElement.textContent;
    const turns = [turn("Previous page", shown.page - 1), turn("Next page", shown.page + 1)];
    holder.replaceChildren(
      h("div.buttons", h("span", `Page ${shown.page} of ${shown.pages}`), turns),
      isLost ? hint("The sentence could not be found on the page. It reads: ", own(shown.text)) : "",
      h("div.pdf-page", image, shown.marks.map(mark)),
    );
    turns.find((made) => made.textContent === focused)?.focus();
    if (!page) holder.querySelector(".pdf-mark")?.scrollIntoView({ block: "center" });
  } catch (error) {
    const unlock = ({ password }) => post("pdf-password", { password }).then(() => fill(holder, sentence, page));
    const field = labelled("Password", input("password", { type: "password", required: true }), "It is not stored.");
    const isLocked = error.message.endsWith("needs its password.");
    holder.replaceChildren(problem(error.message), isLocked ? form(field, "Show the page", unlock) : "");
  }
}

export function pdfButton({ sentence, file, page }) {
  if (sentence == null || page == null || !/\.pdf$/i.test(file ?? "")) return null;
  return opener("PDF page", () => {
    const holder = h("div.pdf", hint("Drawing the page…"));
    openDialog(file, holder);
    fill(holder, sentence);
  });
}
