// Words to offer for one that no document has.
import { corpus } from "page/corpus.js";

/** The letters to add, drop, change or swap to make one word of the other. */
function distance(a, b) {
  const rows = [[...Array(b.length + 1).keys()]];
  for (let i = 1; i <= a.length; i++) {
    rows[i] = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const changed = rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
      rows[i][j] = Math.min(
        rows[i - 1][j] + 1,
        rows[i][j - 1] + 1,
        changed,
        swapped ? rows[i - 2][j - 2] + 1 : Infinity,
      );
    }
  }
  return rows[a.length][b.length];
}

/** The spellings nearest to a typed one, one for each word; or else words that begin with it. */
export function nearestSpellings(typed, { spelt }, most = 5) {
  const allowed = typed.length > 5 ? 2 : 1;
  const near = [...spelt.keys()]
    .filter((spelling) => Math.abs(spelling.length - typed.length) <= allowed)
    .map((spelling) => ({ spelling, apart: distance(typed, spelling.toLowerCase()) }))
    .filter(({ apart }) => apart <= allowed)
    .sort((a, b) => a.apart - b.apart);
  const nearest = near.filter(({ apart }) => apart === near[0].apart).map(({ spelling }) => spelling);
  const found = nearest.length ? nearest : corpus.words.filter((word) => word.startsWith(typed));
  return [...new Map(found.map((spelling) => [spelt.get(spelling), spelling])).values()].slice(0, most);
}
