// The words that most shortest paths of the maximum projection pass through, and how many subjects each touches.
// @param limit integer = 25: The most rows.
// @scores
// @phrase Bridging words
// @scene RETURN w
MATCH (w:Word) WHERE w.betweenness > 0
WITH w ORDER BY w.betweenness DESC, w.stem LIMIT $limit
RETURN w.text AS word, w.betweenness AS betweenness, w.subject AS subject,
  COUNT { MATCH (w)-[:PROJECTION]-(other:Word) WHERE other.cluster IS NOT NULL RETURN DISTINCT other.cluster } AS subjects
