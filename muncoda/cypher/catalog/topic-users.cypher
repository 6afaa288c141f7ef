// The documents with sentences on a topic, and how many. Counted from the text.
// @param words words: The topic's words and phrases, parted by commas. "a + b" asks for both in one sentence.
// @param also text = "": Filled in by MUNCoDA: the sentences with a phrase, or with a word that the layers leave out.
CALL () {
  UNWIND split($words, ',') AS term
  WITH [part IN split(term, ' + ') | trim(part)] AS parts
  MATCH (d:Document)-[u:USES]->(w:Word) WHERE w.text IN parts
  UNWIND u.sentences AS number
  WITH d, parts, number, count(DISTINCT w) AS found WHERE found = size(parts)
  RETURN d, number
  UNION
  UNWIND [line IN split($also, '\n') WHERE line <> ''] AS line
  WITH line, split(line, ':')[0] AS numbers
  MATCH (d:Document {name: substring(line, size(numbers) + 1)})
  UNWIND split(numbers, ' ') AS number
  RETURN d, toInteger(number) AS number
}
RETURN d.name AS document, count(number) AS sentences
ORDER BY sentences DESC, document
