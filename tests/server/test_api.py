import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

PATH = "/v1/summarize"


def test_json_gets_what_the_command_prints(server, run, article):
    printed = run("summarize", "-n", 2, "-q", "cost", "-f", "json", stdin=article.encode()).stdout
    answer = server.post(PATH, json={"text": article, "sentences": 2, "query": "cost"}).json()
    expected = json.loads(printed)
    assert answer == expected | {
        "sentences": [each | {"source": None} for each in expected["sentences"]]
    }


def test_uploaded_files_give_one_summary_with_their_names(server, article, report):
    files = [("files", ("port.txt", article)), ("files", ("vallée.md", report.encode("cp1252")))]
    answer = server.post(PATH, files=files, data={"sentences": "8"}).json()
    assert len(answer["sentences"]) == 8
    assert {each["source"] for each in answer["sentences"]} == {"port.txt", "vallée.md"}


def test_models_health_and_spec(server):
    assert server.get("/v1/models").json() == {"default": "default", "models": ["default", "lead"]}
    assert server.get("/health").json()["status"] == "ok"
    assert set(server.get("/openapi.json").json()["paths"]) == {PATH, "/v1/models", "/health"}


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({"json": {"text": " "}}, "no text"),
        ({"json": {"txt": "A text."}}, "txt: no such field"),
        ({"json": {"text": "A text.", "sentences": 1, "words": 9}}, "one"),
        ({"json": {"text": "A text.", "model": "lexrank"}}, "Choose from default, lead"),
        ({"json": {"text": "A text.", "model": "./model"}}, "Choose from default, lead"),
        ({"content": b"{", "headers": {"content-type": "application/json"}}, "invalid JSON"),
        ({"files": {"files": ("cut.pdf", b"%PDF-1.4 cut")}}, "cut.pdf"),
    ],
)
def test_bad_input_is_422_with_its_cause(server, sent, cause):
    answer = server.post(PATH, **sent)
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]


def test_too_large_is_413_with_or_without_a_stated_length(server):
    for content in (b" " * 20_000_001, iter([b" " * 1_000_000] * 21)):
        assert server.post(PATH, content=content).status_code == 413


def test_a_foreign_host_or_site_is_refused(server):
    assert server.get("/health", headers={"host": "elsewhere.test"}).status_code == 400
    assert server.post(PATH, json={}, headers={"sec-fetch-site": "cross-site"}).status_code == 403


def test_another_address_needs_a_key(refused):
    assert "needs an API key" in refused("serve", "--host", "0.0.0.0", env={"EXTRAIT_API_KEY": ""})


def test_a_key_is_checked(serving):
    with serving("--api-key", "open-sesame", "-m", "lead", "--workers", 1) as server:
        statuses = [
            server.post(PATH, json={"text": "A text."}, headers=headers).status_code
            for headers in (
                {},
                {"authorization": "Bearer no"},
                {"authorization": "Bearer open-sesame"},
            )
        ]
        assert statuses == [401, 401, 200]


def test_a_slow_or_crashing_text_stops_no_other_and_none_is_kept(serving):
    with (
        serving("-m", "lead", "--workers", 2, "--queue", 0) as server,
        ThreadPoolExecutor() as pool,
    ):

        def status(code):
            return server.post(PATH, json={"text": f"{code} the secret wharf."}).status_code

        def start_waiting(count):
            future = pool.submit(status, "WAIT")
            while len(list(server.folder.glob("waiting-*"))) < count and not future.done():
                time.sleep(0.02)
            return future

        first = start_waiting(1)
        assert [status(code) for code in ("Shut", "CRASH", "RAISE", "Shut")] == [200, 422, 500, 200]
        second = start_waiting(2)
        assert (status("Shut"), server.get("/health").status_code) == (503, 200)
        (server.folder / "open").touch()
        assert first.result() == second.result() == 200
    assert "KeyError" in server.log and "secret" not in server.log
    assert not any(b"secret" in path.read_bytes() for path in server.folder.glob("*.*"))


def test_schemathesis_finds_no_server_error(server, tmp_path):
    program = Path(sys.executable).with_name("schemathesis")
    options = [
        "--checks",
        "not_a_server_error,response_schema_conformance",
        "-n",
        "30",
        "--seed",
        "0",
    ]
    command = [program, "run", f"{server.url}/openapi.json", *options]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
