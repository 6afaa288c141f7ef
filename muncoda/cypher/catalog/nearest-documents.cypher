// The documents most like one, under the measure in force. Among more than 500 documents, its 50 nearest at most.
// @param document document: The document.
// @param limit integer = 10: The most rows.
// @scores
// @phrase Documents like $document
// @action Nearest documents
// @scene RETURN d, r, other
MATCH (d:Document {name: $document})-[r:SIMILAR_TO]-(other:Document) WHERE r.similarity IS NOT NULL
WITH d, r ORDER BY r.similarity DESC, other.name LIMIT $limit
WITH d, collect(r) AS links
UNWIND CASE WHEN d.network_row IS NULL THEN links ELSE links[..50] END AS r
WITH d, r, CASE WHEN startNode(r) = d THEN endNode(r) ELSE startNode(r) END AS other
RETURN other.name AS document, r.similarity AS similarity, r.ls AS ls, r.shared_sentences AS shared_sentences
