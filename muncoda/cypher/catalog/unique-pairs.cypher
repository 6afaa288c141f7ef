// The pairs that share a sentence in this document and in no other. Counted from the text, whatever the filter kept.
// It pairs the document's most typical words until the budget is spent; `complete` says that it took them all.
// @param document document: The document.
// @param budget integer = 30000: How many uses of words to read, in the whole corpus.
// @param limit integer = 25: The most rows.
// @phrase Pairs unique to $document
// @scene OPTIONAL MATCH (a)-[r:PROJECTION]-(b) RETURN a, r, b
MATCH (own:Document {name: $document})-[u:USES]->(w:Word) WHERE u.count IS NOT NULL
WITH own, w ORDER BY log(1 + u.count) * u.count / w.count DESC, w.stem
WITH own, collect(w) AS words
WITH own, words, reduce(sofar = [0, 0], w IN words |
  CASE WHEN sofar[1] < $budget THEN [sofar[0] + 1, sofar[1] + w.count] ELSE sofar END)[0] AS taken
CALL (own, words, taken) {
  UNWIND range(0, taken - 1) AS i
  WITH i, words[i] AS w
  MATCH (d:Document)-[u:USES]->(w)
  UNWIND u.sentences AS number
  WITH d, number, collect(i) AS held WHERE size(held) > 1
  WITH held, toInteger(d = own) AS inside
  UNWIND [i IN held | [j IN held WHERE i < j | i * taken + j]] AS pairs
  UNWIND pairs AS pair
  WITH pair, sum(inside) AS sentences, count(*) AS total WHERE sentences = total
  RETURN pair, sentences ORDER BY sentences DESC, pair LIMIT $limit
}
WITH words[pair / taken] AS a, words[pair % taken] AS b, sentences, taken = size(words) AS complete
RETURN a.text AS word1, b.text AS word2, sentences, complete
