// The sentences that count for a topic of a codebook. `muncoda code` stores them.
// @param topic text: The topic's name, or its first words.
// @param document document = null: Only this document's.
// @param limit integer = 100: The most rows.
MATCH (t:Topic {muncoda: true}) WHERE toLower(t.name) + ' ' STARTS WITH toLower($topic) + ' '
MATCH (d:Document)-[c:COVERS {muncoda: true}]->(t) WHERE d.name = coalesce($document, d.name)
MATCH (d)<-[i:IN]-(f:File)<-[:FROM]-(s:Sentence) WHERE i.offset + s.position IN c.numbers
WITH t, d, f, s, i.offset + s.position AS number ORDER BY t.name, d.name, number LIMIT $limit
RETURN t.name AS topic, d.name AS document, f.path AS file, s.page AS page, s.text AS text
