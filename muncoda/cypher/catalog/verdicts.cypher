// The sentences that were accepted or rejected for a topic.
MATCH (d:Document)<-[:IN]-(f:File)<-[:FROM]-(s:Sentence)-[v:VERDICT {muncoda: true}]->(t:Topic {muncoda: true})
WITH t, d, f, s, v ORDER BY t.name, d.name, f.name, s.position
RETURN t.name AS topic, d.name AS document, CASE WHEN v.accepted THEN 'accepted' ELSE 'rejected' END AS verdict,
  f.path AS file, s.page AS page, s.text AS text
