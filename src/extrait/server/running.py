"""Listening on an address until stopped."""

import socket
import sys
from collections.abc import Callable

import uvicorn

from extrait.errors import OptionError
from extrait.server.access import Access
from extrait.server.app import create_app
from extrait.server.dispatcher import Dispatcher

_SECONDS_TO_FINISH = 10


def run(dispatcher: Dispatcher, access: Access, port: int, announce: Callable[[str], None]) -> None:
    """Load the models, call `announce` with the server's URL, and serve."""
    _forbid_core_dumps()
    with _listener(access, port) as listener, dispatcher:
        config = uvicorn.Config(
            create_app(dispatcher, access),
            # A URL is the client's to write, and could hold a document's text.
            access_log=False,
            log_config=None,
            ws="none",
            lifespan="off",
            server_header=False,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        announce(f"http://{access.host_in_url}:{listener.getsockname()[1]}")
        uvicorn.Server(config).run([listener])


def _listener(access: Access, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in access.host else socket.AF_INET
    try:
        listener = socket.create_server((access.host, port), family=family)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise OptionError(
            f"cannot listen on {access.host_in_url}:{port} ({cause}). "
            "Give another --port or --host."
        ) from error
    # Connections inherit this. Without it, each answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _forbid_core_dumps() -> None:
    """A worker that crashes would leave its document on the disk."""
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
