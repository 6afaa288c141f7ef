// The words that a document never uses, those that most others use first. Counted from the text.
// @param document document: The document.
// @param limit integer = 25: The most rows.
// @phrase Words missing from $document
// @action Common words that it lacks
// @scene RETURN w
MATCH (d:Document {name: $document})
CALL (d) {
  MATCH (w:Word) RETURN w, 0 AS uses
  UNION ALL
  MATCH (d)-[u:USES]->(w:Word) RETURN w, u.count AS uses
}
WITH w, sum(uses) AS uses WHERE uses = 0 AND w.documents IS NOT NULL
WITH w ORDER BY w.documents DESC, w.stem LIMIT $limit
RETURN w.text AS word, w.documents AS documents, w.count AS count
