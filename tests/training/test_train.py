import signal
import subprocess
import sys

import pytest
from verdicts import hits

import extrait


def command(corpus, output, *settings):
    changes = [part for setting in ("epochs=12", *settings) for part in ("--set", setting)]
    return ["train", "default", "--data", str(corpus), "--output", str(output), *changes]


def weights(folder):
    return (folder / "model.safetensors").read_bytes()


@pytest.fixture(scope="module")
def trained(run, corpus, tmp_path_factory):
    output = tmp_path_factory.mktemp("model")
    done = run(*command(corpus, output), "--licence", "CC0")
    assert done.returncode == 0, done.stderr
    return output, done.stderr


def interrupted(corpus, output):
    """Kill a run once it has finished its first epoch."""
    arguments = [sys.executable, "-m", "extrait", *command(corpus, output)]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if line.startswith("Epoch 1:"))
        process.kill()
    assert process.returncode == -signal.SIGKILL


def test_training_learns_what_the_bundled_model_does_not_know(trained):
    assert hits(trained[0]) >= 38
    assert hits("default") < 30


def test_the_folder_holds_a_card_with_the_data_and_its_licence(trained):
    folder = trained[0]
    assert {path.name for path in folder.iterdir()} == {
        "README.md",
        "config.json",
        "model.safetensors",
    }
    card = (folder / "README.md").read_text()
    assert "| verdicts.jsonl | 180 | 20 |" in card and "| CC0 |" in card
    assert str(folder.parent) not in card


def test_the_best_epoch_is_kept(trained):
    folder, log = trained
    best = [line for line in log.splitlines() if "best so far" in line][-1].split(":")[0]
    assert f"after {best.lower()}," in (folder / "README.md").read_text()
    assert log.count("validation ROUGE") == 12


def test_a_killed_run_resumes_to_the_same_end(run, refused, corpus, trained, tmp_path):
    interrupted(corpus, tmp_path)
    assert extrait.load(tmp_path).summarize("The best so far opens.").sentences
    assert "unfinished run" in refused(*command(corpus, tmp_path, "seed=1"))
    log = run(*command(corpus, tmp_path)).stderr
    assert "Resuming" in log and "Epoch 1:" not in log
    assert log.splitlines()[-1] == trained[1].splitlines()[-1]
    assert weights(tmp_path) == weights(trained[0])


def test_a_damaged_checkpoint_is_named_and_the_weights_survive(refused, corpus, tmp_path):
    interrupted(corpus, tmp_path)
    best = weights(tmp_path)
    (tmp_path / ".training" / "checkpoint.safetensors").write_bytes(b"damaged")
    assert "checkpoint is damaged" in refused(*command(corpus, tmp_path))
    assert weights(tmp_path) == best


def test_a_model_is_replaced_only_when_asked(run, refused, corpus, trained, tmp_path):
    run(*command(corpus, tmp_path, "epochs=1"))
    first = weights(tmp_path)
    assert "--overwrite" in refused(*command(corpus, tmp_path, "epochs=1", "seed=1"))
    assert weights(tmp_path) == first
    run(*command(corpus, tmp_path, "epochs=1", "seed=1"), "--overwrite")
    assert weights(tmp_path) != first


def test_a_mix_starting_from_the_bundled_model(run, corpus, examples, article, tmp_path):
    done = run(
        *command(corpus, tmp_path, "init=default", "epochs=4"), "--data", examples / "notices"
    )
    assert "Epoch 0: validation" in done.stderr
    assert "| notices | 9 | 3 |" in (tmp_path / "README.md").read_text()
    assert hits(tmp_path) >= 38
    assert "tidal barrier" in extrait.load(tmp_path).summarize(article).text


def test_a_loss_that_turns_nan_stops_the_run(run, corpus, tmp_path):
    done = run(*command(corpus, tmp_path, "learning_rate=1e30"))
    assert done.returncode == 1
    assert "lower learning_rate" in done.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("epoch=3", "Did you mean epochs?"),
        ("epochs=many", "epochs must be a value like"),
        ("batch_documents=0", "above 0"),
        ("objective=best", "objective must be one of"),
        ('features.pair=["luck"]', "no feature 'luck'"),
        ("init=nowhere", 'no model "nowhere"'),
        ("epochs", "KEY=VALUE"),
    ],
)
def test_a_bad_setting_writes_nothing(refused, corpus, tmp_path, setting, message):
    assert message in refused(*command(corpus, tmp_path / "model", setting))
    assert not (tmp_path / "model").exists()


def test_a_bad_record_writes_nothing(refused, tmp_path):
    (tmp_path / "train.jsonl").write_text('{"words": "The pier is shut.", "brief": "Shut."}\n')
    message = refused(*command(tmp_path, tmp_path / "model"))
    assert all(part in message for part in ("train.jsonl, line 1", '"text"', '"summary"'))
    assert not (tmp_path / "model").exists()
