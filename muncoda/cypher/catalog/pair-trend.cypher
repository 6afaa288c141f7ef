// How the use of a pair changes over a column, such as the year. Counted from the text, file by file.
// @param word1 word: One word of the pair.
// @param word2 word: The other.
// @param column column = "year": The column to follow.
CALL () {
  MATCH (d:Document) RETURN d, [] AS numbers
  UNION ALL
  MATCH (d:Document)-[u:USES]->(w:Word) WHERE w.text IN [$word1, $word2]
  UNWIND u.sentences AS number
  WITH d, number, count(*) AS words WHERE words = 2
  RETURN d, collect(number) AS numbers
}
WITH d, max(numbers) AS numbers
MATCH (d)<-[part:IN]-(f:File)
WITH coalesce(f[$column], d[$column]) AS value, numbers, part.offset AS first, COUNT { (f)<-[:FROM]-() } AS length
WHERE value IS NOT NULL
WITH value, length, size([number IN numbers WHERE first <= number < first + length]) AS uses
RETURN value, count(*) AS files, sum(sign(uses)) AS files_using, sum(uses) AS sentences,
  1000.0 * sum(uses) / sum(length) AS per_1000_sentences
ORDER BY value
