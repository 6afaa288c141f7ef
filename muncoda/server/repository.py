"""Downloads from Maven Central or a mirror, through the system's proxy and with its certificates."""

import os
import ssl
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import requests
import truststore
from jgo.constants import MAVEN_CENTRAL_URL
from requests.adapters import HTTPAdapter, Retry


class _SystemCertificates(HTTPAdapter):
    def build_connection_pool_key_attributes(self, *args: Any, **kwargs: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*args, **kwargs)
        return host, {**pool, "ssl_context": self._context}

    _context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


@contextmanager
def maven_repository() -> Iterator[Callable[[str], bytes]]:
    """Reads a file by its path in the repository, or raises OSError."""
    url = (os.environ.get("MUNCODA_MAVEN_MIRROR") or MAVEN_CENTRAL_URL).rstrip("/")
    # One session keeps its connections. jgo's own download opens two for each jar, and takes 15 times the CPU.
    with requests.Session() as session:
        retry = Retry(total=3, connect=1, backoff_factor=0.3, status_forcelist=(429, 500, 502, 503, 504))
        session.mount("https://", _SystemCertificates(max_retries=retry))
        session.mount("http://", HTTPAdapter(max_retries=retry))

        def read(path: str) -> bytes:
            response = session.get(f"{url}/{path}", timeout=(10, 60))
            response.raise_for_status()
            return response.content

        yield read
