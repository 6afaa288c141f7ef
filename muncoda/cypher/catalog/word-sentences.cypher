// The sentences that hold a word, in reading order, with file and page.
// @param word word: The word.
// @param document document = null: Only this document.
// @param limit integer = 25: The most rows.
// @phrase Quotes of $word
// @action Sentences with this word
// @scene RETURN s, source, f, part, d
MATCH (d:Document)-[u:USES]->(:Word {text: $word}) WHERE d.name = coalesce($document, d.name)
WITH d, u ORDER BY d.name LIMIT $limit
UNWIND u.sentences AS number
WITH d, number ORDER BY d.name, number LIMIT $limit
WITH d, collect(number) AS numbers
MATCH (d)<-[part:IN]-(f:File)<-[source:FROM]-(s:Sentence) WHERE part.offset + s.position IN numbers
WITH d, part, f, source, s ORDER BY d.name, part.offset + s.position
RETURN d.name AS document, f.path AS file, s.page AS page, s.text AS text
