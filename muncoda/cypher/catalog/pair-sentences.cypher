// The sentences that hold both words of a pair, in reading order, with file and page.
// @param word1 word: One word of the pair.
// @param word2 word: The other.
// @param document document = null: Only this document.
// @param limit integer = 25: The most rows.
// @phrase Sentences with $word1 and $word2
// @action Sentences behind this pair
// @scene RETURN s, source, f, part, d
MATCH (d:Document)-[u:USES]->(w:Word) WHERE w.text IN [$word1, $word2] AND d.name = coalesce($document, d.name)
UNWIND u.sentences AS number
WITH d, number, count(*) AS words WHERE words = 2
WITH d, number ORDER BY d.name, number LIMIT $limit
WITH d, collect(number) AS numbers
MATCH (d)<-[part:IN]-(f:File)<-[source:FROM]-(s:Sentence) WHERE part.offset + s.position IN numbers
WITH d, part, f, source, s ORDER BY d.name, part.offset + s.position
RETURN d.name AS document, f.path AS file, s.page AS page, s.text AS text
