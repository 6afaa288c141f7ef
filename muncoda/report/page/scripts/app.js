// Shows the view that the address names. A view that the reader leaves is kept, so that Back finds it as it was.
import { forgetParts } from "page/data.js";
import { showDialogOfHistory } from "page/dialog.js";
import { empty, h, opening } from "page/dom.js";
import { address, arrive, here, onAddressChange, takeStay } from "page/route.js";

const KEPT_VIEWS = 20;
const main = document.querySelector("main");
const views = [];
const lastChoices = new Map(); // by view
const kept = new Map(); // by entry of the history
let current = null;
let turn = 0;

/** `draw` turns the address's choices into elements. A view with no `label` has no tab, but may lie `under` one. */
export function addView(view) {
  const same = views.findIndex(({ name }) => name === view.name);
  const before = views.findIndex(({ name }) => name === view.before);
  if (same >= 0) views[same] = view;
  else views.splice(before < 0 ? views.length : before, 0, view);
}

/** A view's choices when it was last open, with the document that is chosen now. */
function choicesFor(name) {
  const choices = new URLSearchParams(lastChoices.get(name));
  const chosen = here().choices.get("document");
  if (chosen == null) return choices;
  // A view of two documents turns them round, and does not set the chosen one beside itself.
  if (choices.get("other") === chosen) {
    if (choices.has("document")) choices.set("other", choices.get("document"));
    else choices.delete("other");
  }
  choices.set("document", chosen);
  return choices;
}

function updateTabs() {
  const name = here().view || views[0].name;
  if (current?.failed !== true) lastChoices.set(name, here().choices);
  const open = views.find((view) => view.name === name)?.under ?? name;
  for (const tab of document.querySelectorAll("nav a")) {
    tab.href = address(tab.dataset.view, current?.failed ? {} : choicesFor(tab.dataset.view));
    tab.ariaCurrent = tab.dataset.view === open ? "page" : null;
    if (tab.ariaCurrent) tab.parentNode.scrollLeft = tab.offsetLeft - innerWidth / 3;
  }
}

async function drawn(name, choices) {
  const element = h("div.view", { "data-view": name });
  try {
    const view = views.find((other) => other.name === name);
    if (!view) throw new Error(`There is no view “${name}”. Choose one above.`);
    element.append(...h("div", await view.draw(choices)).childNodes);
    return { element, failed: false };
  } catch (error) {
    if (error.constructor !== Error) console.error(error);
    element.append(opening("This cannot be shown"), h("div", empty(error.message), error.remedy));
    return { element, failed: true };
  }
}

/** Pictures draw themselves when they first have a width, which is before the next frame. */
const painted = () => new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));

function leave() {
  if (!current?.element.isConnected) return;
  const scrolled = [...current.element.querySelectorAll(".scroll, .frame")];
  const places = scrolled.map((element) => [element, element.scrollLeft, element.scrollTop]);
  kept.delete(current.entry);
  kept.set(current.entry, { ...current, top: scrollY, places, focused: document.activeElement });
  if (kept.size > KEPT_VIEWS) kept.delete(kept.keys().next().value);
}

async function show(anew = false) {
  const stays = takeStay() || anew;
  const entry = arrive();
  const ownTurn = ++turn;
  if (anew || entry !== current?.entry) {
    if (!anew) leave();
    main.ariaBusy = "true";
    const { view, choices } = here();
    const old = kept.get(entry);
    const [first, focused] = [!current, document.activeElement.id];
    const next = old ?? { entry, ...(await drawn(view || views[0].name, choices)) };
    if (ownTurn !== turn) return;
    current = next;
    // Keeping the height keeps the scroll position until the pictures are drawn.
    main.style.minHeight = stays ? `${main.offsetHeight}px` : "";
    main.replaceChildren(current.element);
    showDialogOfHistory(false);
    if (old) for (const [element, left, top] of old.places) element.scrollTo(left, top);
    if (old || !stays) scrollTo(0, old?.top ?? 0);
    const beginning = main.querySelector("[data-first-focus]") ?? (!first && main.querySelector("h1"));
    const target = old?.focused ?? (stays ? document.getElementById(focused) : beginning);
    if (target) target.focus({ preventScroll: true });
    updateTabs();
    await painted();
    if (ownTurn !== turn) return;
    main.style.minHeight = "";
  }
  showDialogOfHistory();
  main.ariaBusy = "false";
}

/** After a server's data has changed: the views that were left are drawn anew on return. */
export const forgetViews = () => kept.clear();

/** The same, and the present view is drawn again. */
export function redraw() {
  forgetParts();
  forgetViews();
  return show(true);
}

async function printAll() {
  leave();
  const top = scrollY;
  const all = await Promise.all(views.filter(({ label }) => label).map(({ name }) => drawn(name, choicesFor(name))));
  main.classList.add("whole");
  main.replaceChildren(...all.map(({ element }) => element));
  await painted();
  const restore = () => {
    main.classList.remove("whole");
    main.replaceChildren(current.element);
    scrollTo(0, top);
  };
  addEventListener("afterprint", restore, { once: true });
  print();
}

export function start() {
  const tabs = views.filter(({ label }) => label).map(({ name, label }) => h("a", { "data-view": name }, label));
  document.querySelector("nav").replaceChildren(...tabs);
  document.getElementById("print").onclick = printAll;
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => show());
  onAddressChange(updateTabs);
  return show();
}
