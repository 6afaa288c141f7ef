// The most central words of a document's layer. With betweenness, the words that bridge its parts.
// @param document document: The document.
// @param measure centrality = "degree": degree, betweenness, closeness, eigenvector, strength or pagerank.
// @param limit integer = 25: The most rows.
// @scores
// @phrase Central words of $document
// @action Central words
// @scene RETURN d, u, w
MATCH (d:Document {name: $document})-[u:USES]->(w:Word) WHERE u[$measure] IS NOT NULL
WITH d, u, w ORDER BY u[$measure] DESC, w.stem LIMIT $limit
RETURN w.text AS word, u[$measure] AS centrality, u.count AS count
