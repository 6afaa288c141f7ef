// The documents that share passages with one, the most borrowed words first.
// @param document document: The document.
// @param limit integer = 25: The most rows.
// @scores
// @phrase Documents sharing text with $document
// @action Shared text
// @scene RETURN d, r, other
MATCH (d:Document {name: $document})-[r:SHARES_TEXT {muncoda: true}]-(other:Document) WHERE r.words IS NOT NULL
WITH d, r, other, CASE WHEN startNode(r) = d THEN [r.share1, r.share2] ELSE [r.share2, r.share1] END AS shares
ORDER BY r.borrowed_words DESC, r.words DESC, other.name LIMIT $limit
RETURN other.name AS document, shares[0] AS own_share, shares[1] AS its_share, r.passages AS passages, r.words AS words,
  r.borrowed_words AS borrowed_words, r.kind AS kind, r.earlier AS earlier
