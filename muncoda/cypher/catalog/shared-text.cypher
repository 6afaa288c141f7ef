// The documents that share passages, the most borrowed words first. Of the pairs that share mostly a template, each
// document's first ten are stored.
// @param limit integer = 100: The most rows.
// @scores
// @phrase Documents that share text
// @scene RETURN a, r, b
MATCH (a:Document)-[r:SHARES_TEXT {muncoda: true}]->(b:Document) WHERE r.words IS NOT NULL
WITH a, r, b ORDER BY r.borrowed_words DESC, r.words DESC, a.name, b.name LIMIT $limit
RETURN a.name AS document1, b.name AS document2, r.share1 AS share1, r.share2 AS share2, r.passages AS passages,
  r.words AS words, r.borrowed_words AS borrowed_words, r.kind AS kind, r.earlier AS earlier
