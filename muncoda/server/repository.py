"""Downloads from Maven Central or a mirror, through the system's proxy and with its certificates."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from muncoda.runtime.downloads import download_session

MAVEN_CENTRAL_URL = "https://repo.maven.apache.org/maven2"


@contextmanager
def maven_repository() -> Iterator[Callable[[str], bytes]]:
    """Reads a file by its path in the repository, or raises OSError."""
    url = (os.environ.get("MUNCODA_MAVEN_MIRROR") or MAVEN_CENTRAL_URL).rstrip("/")
    with download_session(retries=3) as session:

        def read(path: str) -> bytes:
            response = session.get(f"{url}/{path}", timeout=(10, 60))
            response.raise_for_status()
            return response.content

        yield read
