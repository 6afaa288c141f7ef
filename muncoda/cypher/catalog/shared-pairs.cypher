// The pairs that two documents both use in a sentence, the most used first. Counted from the text, whatever the filter
// kept. It pairs their commonest shared words until the budget is spent; `complete` says that it took them all.
// @param document1 document: One document.
// @param document2 document: The other.
// @param budget integer = 30000: How many uses of words to read.
// @param limit integer = 25: The most rows.
// @phrase Pairs shared by $document1 and $document2
// @action Pairs that these two share
// @scene OPTIONAL MATCH (a)-[r:PROJECTION]-(b) RETURN a, r, b
MATCH (d:Document)-[u:USES]->(w:Word) WHERE d.name IN [$document1, $document2] AND u.count IS NOT NULL
WITH w, collect([u, toInteger(d.name = $document1)]) AS uses, min(u.count) AS least, sum(u.count) AS cost
WHERE size(uses) = 2
WITH w, uses, cost ORDER BY least DESC, w.stem
WITH collect(w) AS words, collect(uses) AS uses, collect(cost) AS costs
WITH words, uses, reduce(sofar = [0, 0], cost IN costs |
  CASE WHEN sofar[1] < $budget THEN [sofar[0] + 1, sofar[1] + cost] ELSE sofar END)[0] AS taken
CALL (uses, taken) {
  UNWIND range(0, taken - 1) AS i
  UNWIND uses[i] AS entry
  WITH i, entry[0] AS u, entry[1] AS first
  UNWIND u.sentences AS number
  WITH 2 * number + first AS sentence, collect(i) AS held
  UNWIND [i IN held | [j IN held WHERE i < j | i * taken + j]] AS pairs
  UNWIND pairs AS pair
  WITH pair, sum(sentence % 2) AS sentences1, count(*) AS total WHERE 0 < sentences1 < total
  WITH pair, sentences1, total - sentences1 AS sentences2
  RETURN pair, sentences1, sentences2
  ORDER BY CASE WHEN sentences1 < sentences2 THEN sentences1 ELSE sentences2 END DESC, pair LIMIT $limit
}
WITH words[pair / taken] AS a, words[pair % taken] AS b, sentences1, sentences2, taken = size(words) AS complete
RETURN a.text AS word1, b.text AS word2, sentences1, sentences2, complete
