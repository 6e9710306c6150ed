import json
import os
import subprocess
import sys
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

import extrait


@pytest.fixture
def harbour(examples):
    return examples / "harbour.txt"


def test_a_file_and_standard_input_give_what_the_library_gives(run, harbour, article):
    expected = extrait.summarize(article, words=60).text + "\n"
    assert run("summarize", harbour, "--words", 60).stdout == expected
    assert run("summarize", "--words", 60, stdin=article.encode()).stdout == expected
    assert run("summarize", "-", "--words", 60, stdin=article.encode("utf-16")).stdout == expected


def test_a_url(run, examples, harbour):
    handler = partial(SimpleHTTPRequestHandler, directory=examples)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        done = run("summarize", f"http://127.0.0.1:{server.server_port}/harbour.txt")
        server.shutdown()
    assert done.stdout == run("summarize", harbour).stdout != ""


def test_json_has_offsets_into_the_source(run, harbour, article):
    result = json.loads(run("summarize", harbour, "--sentences", 2, "--format", "json").stdout)
    assert result["language"] == "en"
    texts = [article[each["start"] : each["end"]] for each in result["sentences"]]
    assert texts == result["summary"].split("\n") == [each["text"] for each in result["sentences"]]


def test_several_files_are_attributed(run, examples):
    lines = run("summarize", "harbour.txt", "conjoncture.txt", "-n", 6, cwd=examples).stdout
    assert "[harbour.txt" in lines and "[conjoncture.txt" in lines


def test_output_is_utf8_under_any_locale(run, tmp_path):
    path = tmp_path / "note.txt"
    path.write_text("Le cœur du décret coûte 3 M€.", "utf-8")
    env = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert run("summarize", path, env=env).stdout == "Le cœur du décret coûte 3 M€.\n"


def test_a_query_with_no_match_is_said_on_standard_error(run, harbour):
    done = run("summarize", harbour, "--query", "volcano")
    assert done.returncode == 0 and done.stdout
    assert done.stderr.count("\n") == 1 and "volcano" in done.stderr


def test_output_takes_its_format_from_its_name_and_replaces_nothing(
    run, refused, harbour, tmp_path
):
    page = tmp_path / "summary.html"
    run("summarize", harbour, "--output", page)
    assert page.read_text("utf-8").startswith("<!doctype html>")
    assert "already exists" in refused("summarize", harbour, "--output", page)
    assert run("summarize", harbour, "--output", page, "--overwrite").returncode == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.txt"], "missing.txt"),
        (["notices"], "folder"),
        (["-"], "no text"),
        (["harbour.txt", "--sentences", "0"], "1 or more"),
        (["harbour.txt", "--words", "many"], "--words"),
        (["harbour.txt", "--words", "9", "--ratio", "0.5"], "one length"),
        (["harbour.txt", "--model", "best"], 'no model "best"'),
        (["harbour.txt", "--colour"], "--colour"),
    ],
)
def test_a_mistake_gets_one_line(refused, examples, arguments, message):
    assert message in refused("summarize", *arguments, cwd=examples, stdin=b" \n")


def test_a_closed_pipe_gets_no_message(harbour):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "extrait", "summarize", harbour]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""
