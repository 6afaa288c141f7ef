// A document's themes, those with the most sentences first.
// @param document document: The document.
// @param limit integer = 25: The most rows.
// @scores
// @phrase Themes of $document
// @action Its themes
// @scene RETURN d, c, t
MATCH (d:Document {name: $document})-[c:COVERS {muncoda: true}]->(t:Theme {muncoda: true}) WHERE c.rate IS NOT NULL
WITH d, c, t ORDER BY c.sentences DESC, t.name LIMIT $limit
RETURN t.name AS theme, c.sentences AS sentences, c.rate AS rate, t.documents AS documents
