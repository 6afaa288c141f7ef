// The numbers, which Python packed into the page as gzipped JSON. A part is unpacked when a view first needs it.

const unpacked = new Map();

async function unpack(name) {
  const binary = atob(document.getElementById(`part-${name}`).textContent);
  const bytes = new Uint8Array(binary.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = binary.charCodeAt(place);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

export function part(name) {
  if (!unpacked.has(name)) unpacked.set(name, unpack(name));
  return unpacked.get(name);
}

export const unpackedParts = (...names) => Promise.all(names.map(part));

/** What every view needs. Documents and words are known everywhere by their place in `names` and `words`. */
export const corpus = await part("corpus");

const documentNumbers = new Map(corpus.names.map((name, number) => [name, number]));
export const documentNamed = (name) => documentNumbers.get(name);
/** A word with its capitals. `corpus.words` has it as the graph does. */
export const written = (word) => corpus.capitals[word] ?? corpus.words[word];
export const pairKey = (first, second) => `${Math.min(first, second)} ${Math.max(first, second)}`;

/** The similarity of two documents, from the lower triangle of a measure's matrix. */
export function similarityOf(matrix, a, b) {
  const [row, column] = [matrix.rows[a], matrix.rows[b]];
  const value = row < 0 || column < 0 ? null : matrix.triangle[Math.max(row, column)][Math.min(row, column)];
  return value == null ? null : value / matrix.scale;
}
