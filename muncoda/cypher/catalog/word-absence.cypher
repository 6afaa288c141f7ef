// The documents that never use a word. Counted from the text.
// @param word word: The word.
// @phrase Who never uses $word
// @scene RETURN d
MATCH (w:Word {text: $word})
CALL (w) {
  MATCH (d:Document) WHERE d.layer IS NOT NULL RETURN d, 0 AS uses
  UNION ALL
  MATCH (d:Document)-[u:USES]->(w) RETURN d, u.count AS uses
}
WITH d, sum(uses) AS uses WHERE uses = 0
WITH d ORDER BY d.name
RETURN d.name AS document, d.words AS words
