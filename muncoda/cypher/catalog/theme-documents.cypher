// The documents that have a theme, those that give it the most room first.
// @param theme text: The theme's name, or one of its terms.
// @param limit integer = 100: The most rows.
// @scores
// @phrase Documents on the theme $theme
// @scene RETURN d, c, t
MATCH (t:Theme {muncoda: true}) WHERE toLower($theme) IN [own IN [t.name] + t.terms | toLower(own)]
MATCH (d:Document)-[c:COVERS {muncoda: true}]->(t) WHERE c.rate IS NOT NULL
WITH d, c, t ORDER BY c.rate DESC, d.name, t.name LIMIT $limit
RETURN t.name AS theme, d.name AS document, c.sentences AS sentences, c.rate AS rate
