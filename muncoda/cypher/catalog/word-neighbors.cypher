// A word's neighbours in all layers, by the number of layers that keep the pair.
// @param word word: The word.
// @param limit integer = 25: The most rows.
// @phrase Neighbours of $word
// @action Neighbours in all layers
// @scene RETURN w, r, other
MATCH (w:Word {text: $word})-[r:PROJECTION]-(other:Word)
WITH w, r, other ORDER BY r.documents DESC, r.max DESC, other.stem LIMIT $limit
RETURN other.text AS word, r.documents AS layers, r.mean AS mean, r.max AS max
