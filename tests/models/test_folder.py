import json
import shutil

import pytest

import extrait
from extrait.models.locating import locate_model


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(locate_model("default"), tmp_path / "model")


def test_a_copy_of_the_bundled_folder_is_the_same_model(folder, article):
    assert extrait.load(folder).score(article) == extrait.load().score(article)


def test_the_bundled_model_is_under_10_mb(folder):
    assert sum(file.stat().st_size for file in folder.iterdir()) < 10_000_000


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 99}, "newer"),
        ({"format_version": None}, "not a model made by"),
        ({"architecture": "other"}, "unknown architecture"),
        ({"term_hashing": "other"}, "unknown term_hashing"),
        ({"features": {"term": ["once"], "sentence": [], "pair": []}}, "do not fit"),
    ],
)
def test_a_config_that_cannot_be_followed_is_refused(folder, change, message):
    config = folder / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | change))
    with pytest.raises(extrait.ModelError, match=message):
        extrait.load(folder)


@pytest.mark.parametrize("name", ["config.json", "model.safetensors"])
def test_a_cut_or_missing_file_is_named(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:200])
    with pytest.raises(extrait.ModelError, match=f"{name}: damaged"):
        extrait.load(folder)
    (folder / name).unlink()
    with pytest.raises(extrait.ModelError, match=f"has no {name}"):
        extrait.load(folder)


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(extrait.ModelError, match="lexrank"):
        extrait.load("lexrnak")


def test_a_hub_id_is_found_in_the_hub_cache(folder, tmp_path, run, refused, examples):
    repository = tmp_path / "hub" / "models--someone--summarizer"
    shutil.copytree(folder, repository / "snapshots" / ("a" * 40))
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text("a" * 40)
    env = {"HF_HUB_CACHE": str(tmp_path / "hub"), "HF_HUB_OFFLINE": "1"}
    command = ("summarize", examples / "harbour.txt", "--model")
    assert run(*command, "someone/summarizer", env=env).stdout == run(*command, "default").stdout
    assert "someone/other" in refused(*command, "someone/other", env=env)
