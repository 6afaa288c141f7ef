// The views of a workspace that has documents, and what the workbench adds to the report's.
import { addView } from "page/app.js";
import { corpus } from "page/corpus.js";
import { button, h } from "page/dom.js";
import { hooks } from "page/hooks.js";
import { address } from "page/route.js";
import { addReportViews } from "page/views.js";
import { askView } from "workbench/ask.js";
import { confirmRemoval, remedies } from "workbench/changing.js";
import { codebookView } from "workbench/codebook.js";
import { consoleView } from "workbench/console.js";
import { figureView } from "workbench/figures.js";
import { filesView } from "workbench/files.js";
import { action } from "workbench/forms.js";
import { pdfButton } from "workbench/pdf.js";
import { reviewView, verdictsStored } from "workbench/review.js";
import { download } from "workbench/session.js";
import { themeControls } from "workbench/themes.js";

function documentControls(number) {
  const [name, label] = [corpus.names[number], corpus.labels[number]];
  return h(
    "div.buttons",
    action("Download a brief", () => download("download/brief", { document: name })),
    h("a", { href: address("ask", { document: name }) }, "Ask about it"),
    button("Remove", () => confirmRemoval([{ name, label }])),
  );
}

export function addViews() {
  hooks.quote.push(pdfButton);
  hooks.warning.push((notice) => remedies(notice));
  hooks.document.push(documentControls);
  hooks.theme.push(themeControls);
  addReportViews();
  addView({ name: "codebook", label: "Codebook", draw: () => verdictsStored().then(codebookView) });
  addView({ name: "review", under: "codebook", draw: reviewView });
  addView({ name: "ask", label: "Ask", draw: askView });
  addView({ name: "figure", under: "ask", draw: figureView });
  addView({ name: "cypher", label: "Cypher", draw: consoleView });
  addView({ name: "files", label: "Files", draw: filesView });
}
