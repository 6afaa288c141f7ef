// The documents that state a topic of a codebook, or likely treat it. `muncoda code` stores them.
// @param topic text: The topic's name, or its first words.
MATCH (t:Topic {muncoda: true}) WHERE toLower(t.name) + ' ' STARTS WITH toLower($topic) + ' '
MATCH (d:Document)-[c:COVERS {muncoda: true}]->(t) WHERE c.status IS NOT NULL
RETURN t.name AS topic, d.name AS document, c.status AS status, c.score AS score, c.sentences AS sentences
ORDER BY topic, score DESC, document
