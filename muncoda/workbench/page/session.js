// The way to the server: the token, the state of the workspace, and the requests that every view makes.
import { once, request, requestHeaders } from "page/data.js";
import { save } from "page/saving.js";

const WATCH_MS = 2000;

/** The token leaves the address at once. The browser keeps it for this port alone, so that links open in new tabs. */
function takeToken() {
  const given = new URLSearchParams(location.search).get("token");
  if (given) {
    localStorage.setItem("token", given);
    history.replaceState(history.state, "", `/${location.hash}`);
  }
  requestHeaders.Authorization = `Bearer ${localStorage.getItem("token") ?? ""}`;
}

takeToken();

export const currentStatus = () => request("status");

/** The workspace as it was when the page was loaded. */
export const status = await currentStatus().catch((error) => ({ state: "refused", failure: { text: error.message } }));
if (status.edition) requestHeaders["Muncoda-Edition"] = status.edition;

/** A list gives its name several values. */
export function withValues(path, values) {
  const pairs = Object.entries(values).flatMap(([name, own]) => [own].flat().map((value) => [name, value]));
  return `${path}?${new URLSearchParams(pairs.filter(([, value]) => value != null && value !== ""))}`;
}

export const get = (path, values = {}) => request(withValues(path, values));
export const post = (path, body = {}) => request(path, { method: "POST", body: JSON.stringify(body) });

/** What the forms are made from: the questions, the settings, and the extensions of tables. */
export const about = once(() => request("about"));

export async function fetchFile(path, values = {}) {
  const response = await fetch(withValues(path, values), { headers: requestHeaders });
  if (!response.ok) throw new Error((await response.json()).error);
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  return { name, blob: await response.blob() };
}

export async function download(path, values = {}) {
  const { name, blob } = await fetchFile(path, values);
  save(name, blob);
}

let isWatching = true;

/** For a change after which the page loads itself again, at a place of its own choosing. */
export async function unwatched(work) {
  isWatching = false;
  try {
    return await work();
  } finally {
    setTimeout(() => {
      isWatching = true;
    }, WATCH_MS);
  }
}

export function reloadAt(target) {
  history.replaceState(null, "", target);
  location.reload();
}

/** Loads the page again when anything else, such as a command in a terminal, has changed the workspace. */
export function watch(onLost) {
  const look = async () => {
    if (document.hidden) return;
    const now = await currentStatus().catch(() => null);
    onLost(now === null);
    const isOwn = !isWatching || document.body.matches(".changing");
    if (now && !isOwn && (now.edition !== status.edition || now.state !== status.state)) location.reload();
  };
  const again = () => setTimeout(() => look().finally(again), WATCH_MS);
  again();
  document.addEventListener("visibilitychange", look);
}
