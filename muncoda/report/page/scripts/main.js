// Shows the view that the address names. A view is an async function from the address's choices to its content.
import { unpackedParts } from "./data.js";
import { h } from "./dom.js";
import { paintAll, release } from "./pictures/figure.js";
import { here } from "./route.js";
import { sentencePool } from "./sentences.js";
import { alikeView } from "./views/alike.js";
import { commonView } from "./views/common.js";
import { compareView } from "./views/compare.js";
import { documentView } from "./views/document.js";
import { groupsView } from "./views/groups.js";
import { layersView } from "./views/layers.js";
import { overviewView } from "./views/overview.js";
import { subjectsView } from "./views/subjects.js";
import { wordsView } from "./views/words.js";

const VIEWS = new Map([
  ["overview", ["What was read", overviewView]],
  ["common", ["What they share", commonView]],
  ["subjects", ["Subjects", subjectsView]],
  ["alike", ["Which are alike", alikeView]],
  ["compare", ["Why", compareView]],
  ["document", ["Each document", documentView]],
  ["groups", ["Groups", groupsView]],
  ["words", ["Find a word", wordsView]],
  ["layers", ["Layers", layersView]],
]);

const main = document.querySelector("main");
const tabs = new Map([...VIEWS].map(([name, [label]]) => [name, h("a", { href: `#${name}` }, label)]));
let turn = 0;
let current = { view: null, width: 0 };

/** Replaces the page's content, unless the reader has asked for something else in the meantime. */
async function present(names, placed) {
  const ownTurn = ++turn;
  main.ariaBusy = "true";
  const built = names.map(async (name) => {
    const choices = new URLSearchParams(tabs.get(name).hash.split("?")[1]);
    return h("div.view", { "data-view": name }, await VIEWS.get(name)[1](choices));
  });
  const views = await Promise.all(built);
  if (ownTurn !== turn) return;
  release(main);
  main.classList.toggle("whole", names.length > 1);
  main.replaceChildren(...views);
  placed?.();
  await paintAll(main);
  if (ownTurn === turn) main.ariaBusy = "false";
}

async function show() {
  const view = VIEWS.has(here().view) ? here().view : "overview";
  const before = current.view;
  const focused = document.activeElement;
  // A control changes its view in place; a link leads to the top of another.
  const stays = view === before && (focused.id || focused === document.body);
  current = { view, width: innerWidth };
  document.querySelector("dialog").close();
  tabs.get(view).href = `#${view}?${here().choices}`; // each tab remembers its choices
  for (const [name, tab] of tabs) tab.ariaCurrent = name === view ? "page" : null;
  // Keeping the height keeps the scroll position while the pictures are drawn.
  main.style.minHeight = stays ? `${main.offsetHeight}px` : "";
  await present([view], () => {
    if (!stays) scrollTo(0, 0);
    const target = stays ? document.getElementById(focused.id) : before && main.querySelector("h1");
    target?.focus({ preventScroll: true });
  });
  main.style.minHeight = "";
}

document.querySelector("nav").append(...tabs.values());
document.getElementById("print").onclick = async () => {
  await present([...VIEWS.keys()]);
  addEventListener("afterprint", show, { once: true });
  print();
};
addEventListener("hashchange", show);
let resizing;
addEventListener("resize", () => {
  clearTimeout(resizing);
  resizing = setTimeout(() => innerWidth !== current.width && !main.matches(".whole") && show(), 200);
});
await show();
// Unpacked while the reader is still on the first view.
await sentencePool();
await unpackedParts("measures", "documents", "comparisons", "layers", "words");
