// A word's neighbours in one document's layer, the strongest first.
// @param word word: The word.
// @param document document: The document.
// @param limit integer = 25: The most rows.
// @phrase Layer of $document around $word
// @scene RETURN w, r, other
MATCH (d:Document {name: $document}), (w:Word {text: $word})
WITH w, d.layer AS layer
MATCH (w)-[r:$(layer)]-(other:Word)
WITH w, r, other ORDER BY r.count DESC, other.stem LIMIT $limit
RETURN other.text AS word, r.count AS count, r.tf AS tf, r.tfidf AS tfidf
