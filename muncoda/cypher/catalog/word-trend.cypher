// How the use of a word changes over a column, such as the year. Counted from the text, file by file.
// @param word word: The word.
// @param column column = "year": The column to follow.
MATCH (w:Word {text: $word})
CALL (w) {
  MATCH (d:Document) RETURN d, [] AS numbers
  UNION ALL
  MATCH (d:Document)-[u:USES]->(w) RETURN d, u.sentences AS numbers
}
WITH d, max(numbers) AS numbers
MATCH (d)<-[part:IN]-(f:File)
WITH coalesce(f[$column], d[$column]) AS value, numbers, part.offset AS first, COUNT { (f)<-[:FROM]-() } AS length
WHERE value IS NOT NULL
WITH value, length, size([number IN numbers WHERE first <= number < first + length]) AS uses
RETURN value, count(*) AS files, sum(sign(uses)) AS files_using, sum(uses) AS sentences,
  1000.0 * sum(uses) / sum(length) AS per_1000_sentences
ORDER BY value
