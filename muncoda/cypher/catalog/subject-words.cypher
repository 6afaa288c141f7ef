// The strongest words of the subject (the word cluster) that a word belongs to.
// @param word word: The word.
// @param limit integer = 25: The most rows.
// @scores
// @phrase Subject of $word
// @action Words of the same subject
// @scene RETURN w
MATCH (given:Word {text: $word})
WITH given.cluster AS cluster
MATCH (w:Word {cluster: cluster})
WITH w ORDER BY w.strength DESC, w.stem LIMIT $limit
RETURN w.text AS word, w.subject AS subject, w.strength AS strength, w.documents AS documents
