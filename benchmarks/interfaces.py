"""Every way to summarize, on a small and a large text in English, French and Chinese.

python benchmarks/interfaces.py CORPORA

The texts come from corpora that no other benchmark uses. The small one is a document of about
3,000 characters, and the large one a million characters of documents end to end. Times are on the
clock, the best of three, and each is also given over lede's in the same run. A command's time
includes its start-up.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from itertools import accumulate, count, cycle, takewhile
from pathlib import Path

import httpx
import peers
from corpora import header, records, row
from server import serving

import extrait

SOURCES = {
    "English": ("en/gum", "train", "history of the city"),
    "French": ("fr/orangesum-economy", "train", "hausse du chômage"),
    "Chinese": ("zh/xlsum-sample", "test", "总统选举"),
}
SMALL, LARGE, TURNS = 3000, 1_000_000, 3
LENGTH = {"sentences": 5}


def texts(corpora, name, split):
    """Return the small text, and the documents of the large one."""
    documents = [record.source for record in records(corpora, name, split)]
    sizes = takewhile(lambda size: size < LARGE, accumulate(map(len, cycle(documents))))
    large = [document for _, document in zip(sizes, cycle(documents), strict=False)]
    return [min(documents, key=lambda each: abs(len(each) - SMALL))], large


def interfaces(documents, query, folder, http):
    text, file, corpus = "\n\n".join(documents), folder / "text.txt", folder / "corpus.jsonl"
    file.write_text(text, "utf-8")
    rows = [json.dumps({"text": each, "summary": each[:200]}) for each in documents]
    corpus.write_text("\n".join(rows))
    outputs = (folder / f"batch-{len(text)}-{number}" for number in count())

    def command(*arguments):
        line = [sys.executable, "-m", "extrait", *arguments, f"--sentences={LENGTH['sentences']}"]
        subprocess.run(line, check=True, capture_output=True)

    return {
        "lede": lambda: peers.lede(LENGTH)(text),
        "`summarize`": lambda: extrait.summarize(text, **LENGTH),
        "with `ratio=0.3`": lambda: extrait.summarize(text, ratio=0.3),
        "with `query`": lambda: extrait.summarize(text, query=query, **LENGTH),
        "of a list": lambda: extrait.summarize(documents, **LENGTH),
        "`summarize_many`": lambda: list(extrait.load().summarize_many(documents, **LENGTH)),
        "`score`": lambda: extrait.load().score(text),
        "HTTP": lambda: http.post("/v1/summarize", json={"text": text} | LENGTH).raise_for_status(),
        "`extrait summarize`": lambda: command("summarize", file),
        "with `--format html`": lambda: command("summarize", file, "--format=html"),
        "`extrait batch`": lambda: command("batch", corpus, "--output", next(outputs)),
        "`extrait evaluate`": lambda: command("evaluate", corpus, "--model=default"),
    }


def seconds(call):
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def main(corpora):
    columns = {}
    with (
        serving() as (url, _),
        httpx.Client(base_url=url, timeout=60) as http,
        tempfile.TemporaryDirectory() as folder,
    ):
        for language, (name, split, query) in SOURCES.items():
            for size, documents in zip(
                ("small", "large"), texts(corpora, name, split), strict=True
            ):
                calls = interfaces(documents, query, Path(folder), http)
                columns[f"{language}, {size}"] = {
                    name: min(seconds(call) for _ in range(TURNS)) for name, call in calls.items()
                }
    header("ms (× lede's)", *columns)
    for name in calls:
        cells = [
            f"{1000 * each[name]:,.{int(each[name] < 0.01)}f} ({each[name] / each['lede']:.1f})"
            for each in columns.values()
        ]
        row(name, *cells)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    main(parser.parse_args().corpora)
