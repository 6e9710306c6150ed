import os
import socket
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from safetensors.numpy import load_file
from verdicts import NOUNS, hits

import extrait
from extrait.training.vector_files import read_vectors

WORDS = [*NOUNS, "the", "near", "needs", "a", "verdict", "on", "is"]
COMMAND_THEN_ITS_THREADS = """
from pathlib import Path
from extrait.cli import main
try:
    main()
finally:
    print("threads:", [name.read_text() for name in Path("/proc/self/task").glob("*/comm")])
"""


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """Settings for a model that trains in a second, with word vectors from a file."""
    path = tmp_path_factory.mktemp("vectors") / "words.txt"
    table = np.random.default_rng(0).standard_normal((len(WORDS), 16)).round(3)
    path.write_text(
        "".join(f"{w} {' '.join(map(str, row))}\n" for w, row in zip(WORDS, table, strict=True))
    )
    sizes = {"vectors.size": 16, "encoder.hidden": 8, "extractor.hidden": 16}
    short = {"epochs": 3, "learning_rate": 0.02, "batch_documents": 10, "precision": "float32"}
    return {"vectors.file": str(path), "extracts.sentences": 1, "extracts.count": 1} | sizes | short


@pytest.mark.parametrize(
    ("recipe", "changes"),
    [
        ("avg-seq2seq", {}),
        ("avg-seq2seq", {"objective": "raml", "tau": 0.05, "shuffle": True, "vectors.train": True}),
        ("rnn-seq2seq", {}),
        ("nn-se", {"beta1": 0.9}),
        ("refresh", {}),
        ("banditsum", {"bandit.samples": 5}),
    ],
)
def test_every_recipe_learns_what_its_first_weights_do_not_know(train, small, recipe, changes):
    assert hits(train(recipe, small | changes | {"epochs": 0}, "untrained")) <= 20
    assert hits(train(recipe, small | changes)) >= 36


def test_the_cut_is_reported_and_summarizing_reads_past_it(train, small):
    folder = train("avg-seq2seq", small | {"max_sentences": 6})
    assert (
        "shortens 180 of 180 training documents, and hides 33%"
        in (folder / "README.md").read_text()
    )
    filler = "".join(f"The barge near the {NOUNS[n % 14]} needs a {n} pump. " for n in range(1300))
    text = f"{filler}The verdict on the road is crane shed. The yard needs a cable."
    assert len(extrait.load(folder).score(text)) == 1302
    assert "verdict" in extrait.load(folder).summarize(text, sentences=1).text


def test_two_processes_train_the_same_weights_as_one(train, small, corpus, tmp_path):
    changes = small | {"extractor.dropout": 0.0, "epochs": 1, "learning_rate": 1e-3}
    alone = load_file(train("avg-seq2seq", changes) / "model.safetensors")
    start = load_file(train("avg-seq2seq", changes | {"epochs": 0}, "0") / "model.safetensors")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    launch = ["--nproc-per-node=2", "--master-addr=127.0.0.1", f"--master-port={port}"]
    command = ["train", "avg-seq2seq", "--data", corpus, "--output", tmp_path / "two"]
    command += [f"--set={key}={value}" for key, value in changes.items()]
    (script := tmp_path / "command.py").write_text(COMMAND_THEN_ITS_THREADS)
    done = subprocess.run(
        [sys.executable, "-m", "torch.distributed.run", *launch, script, *command],
        env=os.environ | {"GLOO_SOCKET_IFNAME": "lo"},
        capture_output=True,
        text=True,
        timeout=200,
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("Wrote") == 1
    # A thread of gloo's that outlives the run aborts the process now and then, as Python ends.
    assert done.stdout.count("threads:") == 2
    assert "gloo" not in done.stdout
    together = load_file(tmp_path / "two" / "model.safetensors")
    name = "extractor.output.0.weight"
    assert np.abs(alone[name] - start[name]).max() > 5e-3
    for name, values in alone.items():
        np.testing.assert_allclose(together[name], values, atol=1e-4)


def test_labels_are_made_once_for_the_same_content_and_settings(train, small, tmp_path, capsys):
    for name, changes in enumerate([{}, {"seed": 1}, {"objective": "raml"}]):
        train("avg-seq2seq", small | changes | {"epochs": 0}, str(name), cache=tmp_path / "new")
    assert capsys.readouterr().err.count("labelling 180 documents") == 2


def test_labels_do_not_depend_on_the_number_of_workers(train, small):
    one, two = (train("avg-seq2seq", small | {"epochs": 1}, str(n), workers=n) for n in (1, 2))
    assert (one / "model.safetensors").read_bytes() == (two / "model.safetensors").read_bytes()


def test_vectors_are_derived_from_a_transformer_and_the_card_says_so(train, small, camembert):
    folder = train("avg-seq2seq", small | {"vectors.file": "", "vectors.model": camembert})
    assert "16 wide, derived from the embeddings of camembert" in (folder / "README.md").read_text()
    assert hits(folder) >= 36


@pytest.mark.parametrize(
    "content",
    ["Quai 1 2.5\nquai 9 9\nété -3 4e-1\n", "2 2\r\nquai 1 2.5 \r\n\r\nété -3 0.4 \r\n"],
    ids=["glove", "word2vec"],
)
@pytest.mark.parametrize("name", ["words.txt", "words.zip"])
def test_vector_files(tmp_path, content, name):
    path = tmp_path / name
    path.write_bytes(content.encode())
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("words.3d.txt", "quai 1 2 3\n")
            archive.writestr("words.2d.txt", content)
    vectors = read_vectors(path, 2, {"été"}, 1)
    assert {word: list(each) for word, each in vectors.items()} == {
        "quai": [1, 2.5],
        "été": [-3, pytest.approx(0.4)],
    }


def test_a_wrong_vector_size_is_named(train, small, tmp_path):
    with pytest.raises(extrait.InputError, match=r"16 wide, not 200\. Set vectors\.size=16"):
        train("avg-seq2seq", small | {"vectors.size": 200})
    assert not (tmp_path / "model").exists()


def test_an_empty_corpus_is_named(train, small, tmp_path):
    (tmp_path / "empty.jsonl").write_text("\n")
    with pytest.raises(extrait.InputError, match=r"empty\.jsonl: no document"):
        train("avg-seq2seq", small, data=tmp_path / "empty.jsonl")


def test_without_torch_the_extra_is_named(refused, train, small, corpus, examples, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['torch'] = None")
    folder, env = train("avg-seq2seq", small | {"epochs": 0}), {"PYTHONPATH": str(tmp_path)}
    for command in (
        ["train", "avg-seq2seq", "--data", corpus, "--output", tmp_path / "other"],
        ["summarize", examples / "harbour.txt", "--model", folder],
        ["adapt", corpus, "--output", tmp_path / "other"],
        ["augment", corpus, "--output", tmp_path / "other"],
    ):
        assert '"neural" extra' in refused(*command, env=env)
