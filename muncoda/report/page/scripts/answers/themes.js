// Themes for any document and any two, which are too many to store. Tests hold each function to its Python namesake.
import { allDocuments, allThemes, corpus } from "page/corpus.js";
import { once, part } from "page/data.js";

const LEAST_SENTENCES = 2;
const LEAST_STRENGTH = 3.84;
const { counts, sizes, clarity, factor } = corpus.themes;
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The share of a document's sentences that are on a theme. */
export const themeShare = (number, theme) => counts[number][theme] / Math.max(sizes[number], 1);
export const holdersOf = (theme) => allDocuments.filter((number) => counts[number][theme]);
export const sentenceTotal = (theme) => sum(counts.map((row) => row[theme]));
const usualShares = once(() =>
  allThemes.map((theme) => sum(allDocuments.map((own) => themeShare(own, theme))) / counts.length),
);

/** `shared_themes`: those that both have sentences on, the best reason first. */
export async function sharedThemes(first, second) {
  const profiles = await part("profiles");
  const adds = allThemes.map((theme) => (profiles ? profiles[first][theme] * profiles[second][theme] : 0));
  const most = Math.max(0, ...adds);
  const merit = allThemes.map((theme) => {
    const least = Math.min(themeShare(first, theme), themeShare(second, theme));
    const unusual = Math.log1p(least / Math.max(usualShares()[theme], 1e-11));
    const plain = unusual * Math.log1p(Math.min(counts[first][theme], counts[second][theme])) * clarity[theme];
    return most ? plain * (Math.sqrt(adds[theme] / most) + 0.1) : plain;
  });
  return allThemes.filter((theme) => merit[theme] > 0).sort((a, b) => merit[b] - merit[a]);
}

/** `stressed_themes`: those to which a document gives clearly more room than the others together do. */
export function stressedThemes(number, others) {
  const lengths = [sizes[number], sum(others.map((other) => sizes[other]))].map((size) => Math.max(size, 1));
  const emphasis = (theme) => {
    const observed = [counts[number][theme], sum(others.map((other) => counts[other][theme]))];
    const expected = lengths.map((length) => (sum(observed) * length) / sum(lengths));
    const strength = 2 * sum(observed.map((count, side) => count * Math.log(Math.max(count, 1) / expected[side])));
    return { theme, share: observed[0] / lengths[0], otherShare: observed[1] / lengths[1], strength };
  };
  return allThemes
    .filter((theme) => counts[number][theme] >= LEAST_SENTENCES)
    .map(emphasis)
    .filter(({ share, otherShare, strength }) => share >= factor * otherShare && strength >= LEAST_STRENGTH)
    .sort((a, b) => b.strength - a.strength);
}
