// The documents that use a word, and how often. Counted from the text.
// @param word word: The word.
// @param limit integer = 10000: The most rows.
// @phrase Who uses $word
// @action Documents that use this word
// @scene RETURN d, u, w
MATCH (d:Document)-[u:USES]->(w:Word {text: $word}) WHERE u.count IS NOT NULL
WITH d, u, w ORDER BY u.count DESC, d.name LIMIT $limit
RETURN d.name AS document, u.count AS count, size(u.sentences) AS sentences,
  1000.0 * u.count / d.words AS per_1000_words
