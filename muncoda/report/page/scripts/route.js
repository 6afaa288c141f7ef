// Where the reader is. It lives in the address, #view?key=value, so that Back works and a link leads to the same place.

const listeners = [];
let staying = false;
let count = 0;

export function here() {
  const [view, ...query] = location.hash.slice(1).split("?");
  return { view, choices: new URLSearchParams(query.join("?")) };
}

export const address = (view, choices = {}) => `#${view}?${new URLSearchParams(choices)}`;

/** The present address with one choice changed. A list gives the choice several values, or none. */
export function changed(key, values) {
  const { view, choices } = here();
  choices.delete(key);
  for (const value of [values].flat()) choices.append(key, value);
  return address(view, choices);
}

export function visit(target) {
  location.hash = target;
}

/** A control's action: it draws the view again, and leaves the scroll and the focus where they are. */
export const choose = (key) => (value) => {
  staying = changed(key, value) !== location.hash;
  visit(changed(key, value));
};

export function takeStay() {
  const stays = staying;
  staying = false;
  return stays;
}

/** Changes a choice in the address without drawing the view again. */
export function remember(key, value) {
  history.replaceState(history.state, "", changed(key, value));
  for (const listener of listeners) listener();
}

export const onAddressChange = (listener) => listeners.push(listener);

/** A name that no other entry of this tab's history has, also after a reload. */
export const freshName = () => `${performance.timeOrigin} ${++count}`;

/** The name of the present entry of the history. A new entry takes over the chosen document, unless it names one. */
export function arrive() {
  if (!history.state?.entry) {
    const chosen = new URLSearchParams(document.querySelector("nav a").hash.split("?")[1]).get("document");
    const follows = chosen != null && !here().choices.has("document");
    history.replaceState({ entry: freshName() }, "", follows ? changed("document", chosen) : location.href);
  }
  return history.state.entry;
}

/** The place among `names` of the one that the address gives for this key; null if it gives none. */
export function placeOfChoice(choices, key, names, kind = key) {
  if (!choices.has(key)) return null;
  const place = names.indexOf(choices.get(key));
  if (place < 0) throw new Error(`There is no ${kind} “${choices.get(key)}” here. Choose a view above to go on.`);
  return place;
}
