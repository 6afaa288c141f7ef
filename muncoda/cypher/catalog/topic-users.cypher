// The documents with sentences on a topic, and how many. Counted from the text.
// @param words words: The topic's words, parted by commas. Join the words of a phrase with " + ".
UNWIND split($words, ',') AS term
WITH [part IN split(term, ' + ') | trim(part)] AS parts
MATCH (d:Document)-[u:USES]->(w:Word) WHERE w.text IN parts
UNWIND u.sentences AS number
WITH d, parts, number, count(DISTINCT w) AS found WHERE found = size(parts)
RETURN d.name AS document, count(DISTINCT number) AS sentences
ORDER BY sentences DESC, document
