// The strongest edges of a document's layer.
// @param document document: The document.
// @param limit integer = 25: The most rows.
// @phrase Strongest pairs of $document
// @action Strongest pairs
// @scene RETURN a, r, b
MATCH (d:Document {name: $document})
WITH d.layer AS layer
MATCH (a:Word)-[r:$(layer)]->(b:Word)
WITH a, r, b ORDER BY r.count DESC, a.stem, b.stem LIMIT $limit
RETURN a.text AS word1, b.text AS word2, r.count AS count, r.tf AS tf, r.tfidf AS tfidf
