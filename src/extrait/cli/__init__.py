"""The `extrait` command. Each subcommand parses, calls the library and renders."""

import atexit
import gc
import os
import sys
import warnings
from importlib import import_module

import click

from extrait import __version__
from extrait.errors import ExtraitError, ExtraitWarning

_COMMANDS = (
    "summarize", "batch", "serve", "evaluate", "train", "adapt", "augment", "heads", "patterns",
)  # fmt: skip
_INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


class _Commands(click.Group):
    """Imports a command only when it runs, since start-up is most of a short summary's time."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"extrait.cli.{cmd_name}"), cmd_name)
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="extrait")
def extrait() -> None:
    """Find the sentences that matter in a document, word for word."""


def main() -> None:
    # The matrices are small: NumPy's thread pool would cost more to start than it saves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and no garbage. Looking for it then, and again at the end, is a
    # tenth of a short command's time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    warnings.simplefilter("always", ExtraitWarning)
    warnings.showwarning = lambda message, *_, **__: _say(f"warning: {message}")
    try:
        sys.exit(extrait.main(prog_name="extrait", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.ClickException as error:
        _say(error.format_message())
        sys.exit(error.exit_code)
    except click.Abort:
        sys.exit(_INTERRUPTED)
    except ExtraitError as error:
        _say(str(error))
        sys.exit(1)


def _say(message: str) -> None:
    click.echo(f"extrait: {' '.join(message.split())}", err=True)
