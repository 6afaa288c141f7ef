// The words that most documents use. Counted from the text.
// @param limit integer = 25: The most rows.
// @phrase Common words
// @scene RETURN w
MATCH (w:Word) WHERE w.documents IS NOT NULL
WITH w ORDER BY w.documents DESC, w.count DESC, w.stem LIMIT $limit
RETURN w.text AS word, w.documents AS documents, w.count AS count
