// A theme's sentences, in reading order, with file and page.
// @param theme text: The theme's name, or one of its terms.
// @param document document = null: Only this document's.
// @param limit integer = 100: The most rows.
// @scores
MATCH (t:Theme {muncoda: true}) WHERE toLower($theme) IN [own IN [t.name] + t.terms | toLower(own)]
MATCH (d:Document)-[c:COVERS {muncoda: true}]->(t) WHERE d.name = coalesce($document, d.name)
MATCH (d)<-[i:IN]-(f:File)<-[:FROM]-(s:Sentence) WHERE i.offset + s.position IN c.numbers
WITH t, d, f, s, i.offset + s.position AS number ORDER BY t.name, d.name, number LIMIT $limit
RETURN t.name AS theme, d.name AS document, f.path AS file, s.page AS page, s.text AS text
