import pytest
from verdicts import write_corpus

from extrait.reading.corpus import Fields
from extrait.training import run


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("data") / "verdicts.jsonl")


@pytest.fixture
def train(corpus, tmp_path):
    """Train as `extrait train` does, without the seconds that it takes to import torch."""

    def trained(recipe, changes, name="model", data=corpus, **options):
        run.train(recipe, [data], tmp_path / name, changes, fields=Fields(), **options)
        return tmp_path / name

    return trained
