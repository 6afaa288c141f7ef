// The path between two words with the largest product of weights, within a number of steps, in the maximum projection
// or a document's layer. Each step goes on from the strongest paths so far until the budget is spent; `complete` says
// that no path that could have been stronger was left out.
// @param word1 word: Where the path starts.
// @param word2 word: Where it ends.
// @param steps integer = 3: The most edges in the path, up to 10.
// @param document document = null: Use this document's layer.
// @param budget integer = 30000: How many edges to read in one step.
// @phrase Path from $word1 to $word2
// @action Strongest path between these two
// @scene RETURN words[step - 1] AS a, edges[step - 1] AS r, words[step] AS b
MATCH (a:Word {text: $word1}), (b:Word {text: $word2})
OPTIONAL MATCH (d:Document {name: $document})
WITH a, b, coalesce(d.layer, 'PROJECTION') AS layer
MATCH (b)-[r:$(layer)]-(w:Word)
WITH a, b, layer, collect({word: w, last: r}) AS endings, max(coalesce(r.tf, r.max)) AS strongest
WITH a, layer, endings, strongest,
  {open: [{word: a, product: 1.0, edges: []}], best: {product: 0.0, edges: []}, complete: true, step: 1} AS search
// repeat steps
// End the open paths at b and keep the best. Then lengthen those that could still beat it.
CALL (search, endings) {
  UNWIND search.open + endings AS entry
  WITH entry.word AS w, max(entry.product) AS product, max(entry.edges) AS edges, max(entry.last) AS last
  WITH w, product * coalesce(last.tf, last.max) AS product, edges + last AS edges WHERE product > search.best.product
  WITH product, edges ORDER BY product DESC, w.stem LIMIT 1
  RETURN collect({product: product, edges: edges}) AS better
}
WITH *, coalesce(head(better), search.best) AS best
WITH *, [path IN search.open WHERE search.step < $steps AND path.product * strongest > best.product] AS hopeful
WITH *, reduce(sofar = [0, 0], w IN [path IN hopeful | path.word] |
  CASE WHEN sofar[1] < $budget THEN [sofar[0] + 1, sofar[1] + COUNT { (w)-[:$(layer)]-() }] ELSE sofar END)[0] AS taken
CALL (hopeful, taken, layer, strongest, best) {
  UNWIND range(0, taken - 1) AS i
  WITH i, hopeful[i].word AS tip, hopeful[i].product AS before
  MATCH (tip)-[r:$(layer)]-(w)
  WITH i, r, w, before * coalesce(r.tf, r.max) AS product WHERE product * strongest > best.product
  WITH w, max([product, -i, r]) AS top ORDER BY top[0] DESC, w.stem
  RETURN collect({word: w, product: top[0], edges: hopeful[-top[1]].edges + top[2]}) AS longer
}
WITH a, layer, endings, strongest,
  {open: longer, best: best, complete: search.complete AND taken = size(hopeful), step: search.step + 1} AS search
// end
WITH search.best.edges AS edges, search.complete AS complete, reduce(words = [a], r IN search.best.edges |
  words + CASE WHEN startNode(r) = words[-1] THEN endNode(r) ELSE startNode(r) END) AS words
UNWIND range(1, size(edges)) AS step
RETURN step, words[step - 1].text AS word1, words[step].text AS word2,
  coalesce(edges[step - 1].tf, edges[step - 1].max) AS weight,
  reduce(product = 1.0, r IN edges[..step] | product * coalesce(r.tf, r.max)) AS product, complete
