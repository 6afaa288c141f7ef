// The documents in which two words share a sentence, and how often. Counted from the text, whatever the filter kept.
// @param word1 word: One word of the pair.
// @param word2 word: The other.
// @param limit integer = 10000: The most rows.
// @phrase Who joins $word1 and $word2
// @action Documents that use this pair
// @scene UNWIND uses AS u RETURN d, u, endNode(u) AS w
MATCH (d:Document)-[u:USES]->(w:Word) WHERE w.text IN [$word1, $word2] AND u.count IS NOT NULL
WITH d, collect(u) AS uses WHERE size(uses) = 2
WITH d, uses, uses[0].sentences + uses[1].sentences AS either
WITH d, uses, size(either) - COUNT { UNWIND either AS number RETURN DISTINCT number } AS sentences
WHERE sentences > 0
WITH d, uses, sentences ORDER BY sentences DESC, d.name LIMIT $limit
RETURN d.name AS document, sentences
