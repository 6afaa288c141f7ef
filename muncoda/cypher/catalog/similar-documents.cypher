// The two documents that are most alike, then the next two, under the measure in force. Among more than 500
// documents, only those of which one is among the other's 50 nearest.
// @param limit integer = 100: The most rows.
// @scores
// @phrase Most similar documents
// @scene RETURN a, r, b
MATCH (a:Document)-[r:SIMILAR_TO]->(b:Document) WHERE r.similarity IS NOT NULL
WITH a, r, b ORDER BY r.similarity DESC, a.name, b.name LIMIT $limit
RETURN a.name AS document1, b.name AS document2, r.similarity AS similarity, r.ls AS ls,
  r.shared_sentences AS shared_sentences
