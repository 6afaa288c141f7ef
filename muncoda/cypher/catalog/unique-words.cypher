// The words that no other document uses. Counted from the text.
// @param document document: The document.
// @param limit integer = 25: The most rows.
// @phrase Words unique to $document
// @action Words that no other document uses
// @scene RETURN d, u, w
MATCH (d:Document {name: $document})-[u:USES]->(w:Word) WHERE w.documents = 1 AND u.count IS NOT NULL
WITH d, u, w ORDER BY u.count DESC, w.stem LIMIT $limit
RETURN w.text AS word, u.count AS count
