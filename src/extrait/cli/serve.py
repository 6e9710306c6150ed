"""`extrait serve`"""

import logging

import click

from extrait.errors import needing


@click.command(context_settings={"show_default": True})
@click.option("--host", default="127.0.0.1", help="Any address but loopback needs an API key.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes a free one.")
@click.option(
    "--model",
    "-m",
    "models",
    multiple=True,
    metavar="[NAME=]MODEL",
    help="A built-in name, a folder or a hub id. Repeat it to offer several; the first is the "
    "default. If none is given, all the built-in ones.",
)
@click.option(
    "--api-key",
    envvar="EXTRAIT_API_KEY",
    show_envvar=True,
    metavar="KEY",
    help="What clients must send. Prefer the variable: other users can see a command line.",
)
@click.option(
    "--allow-host",
    "other_names",
    multiple=True,
    metavar="NAME",
    help="Accept this Host header too, as from a reverse proxy. May be repeated.",
)
@click.option(
    "--workers", type=click.IntRange(1), help="Processes; by default one a core, from 2 to 8."
)
@click.option(
    "--queue", type=click.IntRange(0), default=256, help="Requests that may wait for a worker."
)
@click.option(
    "--timeout",
    type=click.FloatRange(0, 86400, min_open=True),
    default=60.0,
    help="Seconds for each of a request's upload, wait and work.",
)
def serve(
    host: str,
    port: int,
    models: tuple[str, ...],
    api_key: str | None,
    other_names: tuple[str, ...],
    workers: int | None,
    queue: int,
    timeout: float,
) -> None:
    """Serve the web page and the HTTP API."""
    with needing("extrait serve", "server"):
        from extrait.server import running
    from extrait.server.access import Access
    from extrait.server.dispatcher import Dispatcher
    from extrait.server.models import served_models

    logging.basicConfig(format="%(asctime)s %(message)s")
    access = Access(host, api_key, other_names)
    dispatcher = Dispatcher(served_models(models), workers, queue, timeout)
    running.run(dispatcher, access, port, _announce)


def _announce(url: str) -> None:
    click.echo(f"Serving on {url} (Ctrl-C stops it)", err=True)
