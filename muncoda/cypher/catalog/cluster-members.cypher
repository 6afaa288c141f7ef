// The documents of a cluster, or of every cluster, with their coverage and their place on the map.
// @param cluster integer = null: Only this cluster.
// @scores
// @phrase Documents in cluster $cluster
// @scene RETURN d
MATCH (d:Document) WHERE d.cluster = coalesce($cluster, d.cluster)
WITH d ORDER BY d.cluster, d.coverage DESC, d.name
RETURN d.cluster AS cluster, d.name AS document, d.coverage AS coverage, d.x AS x, d.y AS y
