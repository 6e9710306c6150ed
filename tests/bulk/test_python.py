import json
import os
import pickle
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest

import extrait
from extrait.models.folder import Model, save_model
from extrait.scoring.methods import METHODS
from extrait.text.characters import WORD_HASHING


@pytest.fixture
def torch_model(tmp_path):
    import torch

    from extrait.neural.network import Network

    torch.manual_seed(0)
    config = {
        "word_hashing": WORD_HASHING,
        "encoder": {"kind": "gru", "hidden": 4, "widths": [], "dropout": 0.0},
        "extractor": {"kind": "seq2seq", "hidden": 4, "perceptron": 16, "dropout": 0.0},
    }
    state = Network(config, torch.randn(2, 4)).state_dict()
    weights = {name: each.numpy() for name, each in state.items()}
    folder = tmp_path / "model"
    folder.mkdir()
    vocabulary = {"vocabulary": np.array([1], np.uint64)}
    save_model(Model.new("recurrent", config, weights | vocabulary), "", folder)
    return folder


@pytest.mark.parametrize("name", ["default", *METHODS])
def test_a_summarizer_pickles_alike_before_and_after_use(name, article):
    """`datasets` finds its cached results by the pickle."""
    summarizer = extrait.load(name)
    pickled = pickle.dumps(summarizer)
    assert pickle.loads(pickled).summarize(article) == summarizer.summarize(article)
    assert pickle.dumps(summarizer) == pickled


def test_a_torch_model_in_a_batch_and_in_a_pickle_without_its_folder(batch, torch_model, article):
    summarizer = extrait.load(torch_model)
    expected = summarizer.summarize(article, sentences=1)
    batch.corpus.write_text(json.dumps({"text": article}))
    assert batch.run("-m", torch_model).returncode == 0
    assert [row["summary"] for row in batch.rows()] == [expected.text]
    pickled = pickle.dumps(summarizer)
    shutil.rmtree(torch_model)
    assert pickle.loads(pickled).summarize(article, sentences=1) == expected


@pytest.mark.parametrize(("library", "table"), [("pandas", "frame"), ("datasets", "dataset")])
def test_the_examples_in_the_docs(examples, tmp_path, library, table):
    page = (examples.parent / "docs" / "batch.md").read_text("utf-8")
    blocks = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    [code] = [block for block in blocks if f"import {library}" in block]
    # As a script of its own: workers get its function by pickling `__main__`.
    show = f'print(json.dumps([list({table}[name]) for name in ("text", "extract")]))'
    (tmp_path / "example.py").write_text(f'import json\n{code}if __name__ == "__main__": {show}\n')
    done = subprocess.run(
        [sys.executable, tmp_path / "example.py"],
        cwd=examples.parent,
        env=os.environ | {"HF_DATASETS_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"},
        stdout=subprocess.PIPE,
        check=True,
    )
    texts, extracts = json.loads(done.stdout)
    assert len(texts) == 9
    assert extracts == [extrait.summarize(text, sentences=1).text for text in texts]
