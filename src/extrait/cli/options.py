"""Options that several commands share, and the way that they all write a result."""

import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import click

from extrait.errors import OutputError
from extrait.files import check_writable, write_atomically

_Command = TypeVar("_Command", bound=Callable[..., Any])

PATH = click.Path(path_type=Path)


def together(*options: Callable[[Any], Any]) -> Callable[[_Command], _Command]:
    def apply(command: _Command) -> _Command:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


length_options = together(
    click.option("--sentences", "-n", type=int, metavar="N", help="This many sentences."),
    click.option("--words", "-w", type=int, metavar="N", help="At most this many words."),
    click.option("--ratio", type=float, metavar="R", help="At most this share of the words."),
    click.option(
        "--selection",
        type=click.Choice(["readable", "plain"], case_sensitive=False),
        default="readable",
        help="With plain, take the model's ranking as it is: scraps, near-repeats and all.",
    ),
)
language_option = click.option(
    "--language", "-l", metavar="CODE", help="Such as en or fr. Detected if not given."
)
encoder_option = click.option(
    "--model",
    "-m",
    default="almanach/camembert-base",
    show_default=True,
    help="A BERT-like model: a hub id or a folder.",
)
text_field_option = click.option(
    "--text-field", metavar="NAME", help="The corpus's field of documents."
)
field_options = together(
    text_field_option,
    click.option("--summary-field", metavar="NAME", help="The corpus's field of summaries."),
    click.option("--id-field", metavar="NAME", help="The corpus's field of ids."),
)
overwrite_option = click.option("--overwrite", is_flag=True, help="Replace an earlier result.")


def _as_changes(context: object, option: object, typed: tuple[str, ...]) -> dict[str, str]:
    for change in typed:
        if "=" not in change:
            raise click.UsageError(f'--set takes KEY=VALUE, not "{change}".')
    return {key.strip(): value for key, _, value in (each.partition("=") for each in typed)}


set_option = click.option(
    "--set",
    "changes",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_as_changes,
    help="Change a setting.",
)


def checked_format(
    chosen: str | None, output: Path | None, by_suffix: Mapping[str, str], *, overwrite: bool
) -> str:
    """Return the format chosen or implied by the output's name, if the output may be written."""
    if not output:
        return chosen or "text"
    check_writable(output, overwrite=overwrite)
    return chosen or by_suffix.get(output.suffix.lower(), "text")


def write_result(text: str, path: Path | None = None) -> None:
    """Write UTF-8 whatever the locale, to a file or to standard output."""
    content = text.encode(errors="replace")
    if path:
        write_atomically(path, content)
        return
    try:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise  # click ends the command without a word, as a closed pipe calls for
    except OSError as error:
        raise OutputError(f"standard output cannot be written ({error.strerror}).") from error
