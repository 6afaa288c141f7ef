// The one way to the data. A report has its parts in the file, as gzipped JSON; a served page fetches them.

export const served = document.documentElement.dataset.kind !== "report";
export const requestHeaders = {};
const parts = new Map();

export async function request(path, options = {}) {
  const response = await fetch(path, { ...options, headers: { ...requestHeaders, ...options.headers } }).catch(() => {
    throw new Error("The server does not answer. It may have been stopped.");
  });
  const body = await response.json().catch(() => null);
  if (!response.ok) throw new Error(body?.error ?? `The server refused the request (${response.status}).`);
  return body;
}

function unpack(name) {
  const binary = atob(document.getElementById(`part-${name}`).textContent);
  const bytes = new Uint8Array(binary.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = binary.charCodeAt(place);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** A part of muncoda/report/page/parts.py. It is unpacked or fetched once. */
export function part(name, given) {
  const key = given ? `${name}?${new URLSearchParams(given)}` : name;
  if (!parts.has(key)) {
    parts.set(key, served ? request(`part/${key}`) : unpack(key));
    parts.get(key).catch(() => parts.delete(key));
  }
  return parts.get(key);
}

export const allParts = (...names) => Promise.all(names.map((name) => part(name)));
export const forgetParts = () => parts.clear();

/** Ascending numbers from the steps between them. */
export function summed(steps) {
  let total = 0;
  return steps.map((step) => {
    total += step;
    return total;
  });
}

/** The run that a number is in, given where each run starts. */
export function runOf(starts, number) {
  let [low, high] = [0, starts.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (starts[middle] <= number) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** A function of no arguments that works its result out once. */
export function once(compute) {
  let result;
  return () => {
    result ??= compute();
    return result;
  };
}
