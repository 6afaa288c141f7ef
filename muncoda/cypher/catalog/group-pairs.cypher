// The pairs that share a sentence only in the documents with one value of a column, those in most of them first.
// Counted from the text, whatever the filter kept. It pairs the group's most typical words until the budget is spent;
// `complete` says that it took them all.
// @param column column: A column of the documents, such as region or cluster.
// @param value value: Its value in the group.
// @param budget integer = 150000: How many uses of words to read, in the whole corpus.
// @param limit integer = 25: The most rows.
// @phrase Pairs only where $column is $value
// @scene OPTIONAL MATCH (a)-[r:PROJECTION]-(b) RETURN a, r, b
MATCH (own:Document) WHERE toStringOrNull(own[$column]) = $value
MATCH (own)-[u:USES]->(w:Word) WHERE u.count IS NOT NULL
WITH w, sum(u.count) AS uses, count(*) AS users
WITH w ORDER BY log(1 + users) * uses / w.count DESC, w.stem
WITH collect(w) AS words
WITH words, reduce(sofar = [0, 0], w IN words |
  CASE WHEN sofar[1] < $budget THEN [sofar[0] + 1, sofar[1] + w.count] ELSE sofar END)[0] AS taken
CALL (words, taken) {
  UNWIND range(0, taken - 1) AS i
  WITH i, words[i] AS w
  MATCH (d:Document)-[u:USES]->(w)
  UNWIND u.sentences AS number
  WITH d, number, collect(i) AS held WHERE size(held) > 1
  WITH d, held, toInteger(coalesce(toStringOrNull(d[$column]) = $value, false)) AS inside
  UNWIND [i IN held | [j IN held WHERE i < j | i * taken + j]] AS pairs
  UNWIND pairs AS pair
  WITH pair, count(DISTINCT d) AS documents, sum(inside) AS sentences, count(*) AS total WHERE sentences = total
  RETURN pair, documents, sentences ORDER BY documents DESC, sentences DESC, pair LIMIT $limit
}
WITH words[pair / taken] AS a, words[pair % taken] AS b, documents, sentences, taken = size(words) AS complete
RETURN a.text AS word1, b.text AS word2, documents, sentences, complete
