// The words that two documents both use, those that few others use first. Counted from the text.
// @param document1 document: One document.
// @param document2 document: The other.
// @param limit integer = 25: The most rows.
// @phrase Words shared by $document1 and $document2
// @action Words that these two share
// @scene UNWIND uses AS u RETURN startNode(u) AS d, u, w
MATCH (d:Document)-[u:USES]->(w:Word) WHERE d.name IN [$document1, $document2] AND u.count IS NOT NULL
WITH w, collect(u) AS uses, min(u.count) AS least,
  sum(CASE d.name WHEN $document1 THEN u.count END) AS count1, sum(CASE d.name WHEN $document2 THEN u.count END) AS count2
WHERE size(uses) = 2
WITH *, least * log10(1 + 1.0 * COUNT { (:Document) } / w.documents) AS weight
ORDER BY weight DESC, w.stem LIMIT $limit
RETURN w.text AS word, count1, count2, w.documents AS documents, weight
