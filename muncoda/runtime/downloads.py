"""Downloads, through the system's proxy and with its certificates, and the folder that keeps them for the user."""

from __future__ import annotations

import os
import ssl
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import requests


def download_folder() -> Path:
    """Holds public files only, and nothing about anyone's documents."""
    import platformdirs

    root = Path(os.environ.get("MUNCODA_CACHE") or platformdirs.user_cache_dir("muncoda", appauthor=False))
    return root.expanduser().absolute()


def download_session(retries: int) -> requests.Session:
    """A session that asks again, up to `retries` times, when a server is busy or a connection breaks."""
    import requests
    import truststore
    from requests.adapters import HTTPAdapter, Retry

    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)

    class SystemCertificates(HTTPAdapter):
        def build_connection_pool_key_attributes(self, *args: Any, **kwargs: Any) -> Any:
            host, pool = super().build_connection_pool_key_attributes(*args, **kwargs)
            return host, {**pool, "ssl_context": context}

    session = requests.Session()
    retry = Retry(total=retries, connect=1, backoff_factor=0.3, status_forcelist=(429, 500, 502, 503, 504))
    session.mount("https://", SystemCertificates(max_retries=retry))
    session.mount("http://", HTTPAdapter(max_retries=retry))
    return session
