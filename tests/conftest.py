import os
import re
import shutil
import signal
import string
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
# The tests themselves run side by side.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# Started in the background, they would hand a deaf ear for Ctrl-C down to the commands.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def shared():
    """The folder of corpora, treebanks and real documents, which is not part of the project."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs the shared folder beside the checkout")
    return folder


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"


@pytest.fixture(scope="session")
def article(examples):
    return (examples / "harbour.txt").read_text("utf-8")


@pytest.fixture(scope="session")
def run():
    """Run the command as a user would, and return the finished process."""

    def run_command(*arguments, stdin=b"", env=None, cwd=None):
        done = subprocess.run(
            [sys.executable, "-m", "extrait", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            env=os.environ | (env or {}),
            cwd=cwd,
            timeout=300,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        return done

    return run_command


@pytest.fixture(scope="session")
def refused(run):
    """Run a command that must fail cleanly, and return its one line of error."""

    def run_refused(*arguments, **options):
        done = run(*arguments, **options)
        assert done.returncode != 0
        assert done.stdout == ""
        assert len(done.stderr.splitlines()) == 1, done.stderr
        return done.stderr

    return run_refused


@pytest.fixture(scope="session")
def report(examples):
    return (examples / "conjoncture.txt").read_text("utf-8")


@pytest.fixture(scope="session")
def camembert(report, tmp_path_factory):
    """A folder with CamemBERT's own classes, tiny and with random weights."""
    import torch
    from transformers import CamembertConfig, CamembertForMaskedLM, CamembertTokenizer

    others = "forte faible fortes faibles solide modeste importante économique locale jamais moins"
    words = sorted(set(re.findall(r"[^\W\d]+", f"{report.lower()} {others}")))
    special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    characters = sorted(set(f"▁{report}{string.ascii_letters}") - set(string.whitespace))
    pieces = [*special, *(f"▁{word}" for word in words), *characters]
    tokenizer = CamembertTokenizer(vocab=[(each, -1.0) for each in pieces])
    config = CamembertConfig(
        vocab_size=len(tokenizer),
        hidden_size=32,
        intermediate_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        max_position_embeddings=130,
    )
    torch.manual_seed(0)
    folder = tmp_path_factory.mktemp("camembert")
    CamembertForMaskedLM(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def hub():
    """Return a hub model's id, once its weights are at hand."""
    from huggingface_hub import hf_hub_download

    def fetched(name):
        try:
            hf_hub_download(name, "model.safetensors")
        except OSError:
            pytest.skip(f"needs {name} from the hub")
        return name

    return fetched


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)
