// The 10 words closest to a word, by the strongest path in the maximum projection.
// @param word word: The word.
// @scores
// @phrase Words close to $word
// @action Closest words
// @scene RETURN w, r, other
MATCH (w:Word {text: $word})-[r:CLOSE_TO]->(other:Word) WHERE r.similarity IS NOT NULL
WITH w, r, other ORDER BY r.similarity DESC, other.stem
RETURN other.text AS word, r.similarity AS similarity, other.subject AS subject
