"""A query must not send stored text away. The only address tried is that of a mock on loopback."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from muncoda.cypher.user_queries import ways_out
from muncoda.errors import MuncodaError, QueryError
from muncoda.server import config


@pytest.fixture
def mock():
    """Its address, and the paths that were asked of it."""
    asked = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"a,b\n")

    with HTTPServer(("127.0.0.1", 0), Recorder) as listener:
        threading.Thread(target=listener.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{listener.server_port}/", asked
        listener.shutdown()


def test_our_server_refuses_load_csv_from_any_client(workspace, mock):
    url, asked = mock
    with pytest.raises(MuncodaError, match="blocked"):
        workspace._connection().read("LOAD CSV FROM $url + 'secret' AS row RETURN row", url=url)
    assert asked == []


@pytest.mark.parametrize(
    "query",
    [
        "LOAD CSV FROM $url AS row RETURN row",
        "profile load /* a remark */ csv FROM $url AS row RETURN row",
        "CYPHER 5 LOAD C\\u0053V FROM $url AS row RETURN row",
        "RETURN COUNT { LOAD CSV FROM $url AS row RETURN row } AS n",
        "RETURN 1 AS row UNION CALL () { LOAD CSV FROM $url AS row RETURN row } RETURN row",
    ],
)
def test_a_read_only_query_is_refused_before_any_server_runs_it(workspace, mock, query):
    url, asked = mock
    with pytest.raises(QueryError, match=r"uses LOAD CSV.*`write=True`"):
        workspace.query(query, url=url)
    assert asked == []


def test_text_about_load_csv_is_no_load_csv(workspace):
    assert workspace.query("RETURN 'LOAD CSV in Dubai' AS text")["text"].tolist() == ["LOAD CSV in Dubai"]


@pytest.mark.parametrize(
    ("operator", "details", "found"),
    [
        ("ProcedureCall@neo4j", "apoc.load.json($url) :: (value :: MAP)", ["apoc.load.json"]),
        ("Projection@neo4j", "genai.vector.encode(s.text, $provider) AS v", ["genai.vector.encode"]),
        ("Projection@neo4j", "apoc.text.join(w.spellings, $comma) AS v", []),
        ("ProcedureCall@neo4j", "gds.pageRank.stream($graph) :: (nodeId :: INTEGER)", []),
    ],
)
def test_plugins_that_reach_out(operator, details, found):
    plan = {"operatorType": "ProduceResults", "children": [{"operatorType": operator, "args": {"Details": details}}]}
    assert list(ways_out(plan)) == found


def test_the_compose_file_has_the_same_blocklist(request):
    compose = (request.config.rootpath / "docker-compose.yml").read_text(encoding="utf-8")
    blocked = config._SETTINGS["internal.dbms.cypher_ip_blocklist"]
    assert f'NEO4J_internal_dbms_cypher__ip__blocklist: "{blocked}"' in compose
