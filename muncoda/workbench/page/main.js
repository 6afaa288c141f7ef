// Starts the workbench: the report's views over the served workspace, and its own.
import { addView, start } from "page/app.js";
import { h, opening } from "page/dom.js";
import { follow } from "workbench/changing.js";
import { problem } from "workbench/forms.js";
import { status, watch } from "workbench/session.js";
import { blockedView, startView } from "workbench/starting.js";

const main = document.querySelector("main");
const lost = h("aside.banner", problem("The workbench has been closed. Run “muncoda open” to go on."));

// A file that misses the drop zone would take the page's place.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
document.body.dataset.state = status.state;
document.querySelector(".masthead strong").textContent = status.name ?? "";
if (status.name) document.title = `${status.name} · MUNCoDA`;

if (status.state === "working") {
  await follow();
} else if (status.state === "refused") {
  addView({
    name: "refused",
    label: "Refused",
    draw: () => opening("This page cannot open the workspace", status.failure.text),
  });
  await start();
} else {
  if (status.state === "ready") (await import("workbench/views.js")).addViews();
  else addView({ name: "files", label: "Files", draw: status.state === "empty" ? startView : blockedView });
  watch((isLost) => (isLost ? main.before(lost) : lost.remove()));
  if (sessionStorage.getItem("changed") && status.state === "ready") {
    main.before(await (await import("workbench/files.js")).arrivalBanner());
  }
  sessionStorage.removeItem("changed");
  await start();
}
