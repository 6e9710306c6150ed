"""`extrait batch`: its speed beside `summarize_many`, its gain from a second worker, its memory.

python benchmarks/batch.py CORPORA [--records N]

Needs Linux and two idle cores. The records are CNN's test stories, over and over, in one gzip file.
A command's time is on the clock, start-up included. `summarize_many` is timed once it is warm, on
texts that are already in memory. The contenders take turns, and each one's best time counts.
"""

import argparse
import gzip
import json
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import psutil
from corpora import records

TURNS = 2
MANY = """
import extrait, gzip, json, sys, time
texts = [json.loads(line)["text"] for line in gzip.open(sys.argv[1])]
summarizer = extrait.load()
summarizer.summarize(texts[0])
start = time.perf_counter()
for summary in summarizer.summarize_many(texts, sentences=3):
    pass
print(time.perf_counter() - start)
"""


def write_corpus(path, texts, count):
    with gzip.open(path, "wt", compresslevel=1) as file:
        for number, text in enumerate(islice(cycle(texts), count)):
            file.write(json.dumps({"id": number, "text": text}) + "\n")


def many_seconds(corpus):
    command = ["env", "OPENBLAS_NUM_THREADS=1", sys.executable, "-c", MANY, corpus]
    return float(subprocess.run(command, check=True, capture_output=True).stdout)


def run_batch(corpus, count, workers):
    """Return its seconds, the command's CPU seconds and peak MB, each worker's, and its bytes."""
    with tempfile.TemporaryDirectory() as output:
        options = ["--output", output, "--sentences", "3", "--workers", str(workers), "--quiet"]
        start, peaks = time.perf_counter(), {}
        process = psutil.Popen([sys.executable, "-m", "extrait", "batch", corpus, *options])
        while process.poll() is None:
            with suppress(psutil.Error, OSError, TypeError):  # a process has just ended
                for each in (process, *process.children()):
                    status = Path(f"/proc/{each.pid}/status").read_text()
                    peaks[each.pid] = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024
                own_seconds = sum(process.cpu_times()[:2])
            with suppress(psutil.TimeoutExpired):
                process.wait(0.25)
        seconds = time.perf_counter() - start
        assert json.loads(Path(output, "report.json").read_text())["summarized"] == count
        written = sum(part.stat().st_size for part in Path(output).glob("part-*"))
    return seconds, own_seconds, peaks.pop(process.pid), max(peaks.values()), written


def speed(corpus, count):
    turns = [
        (many_seconds(corpus), run_batch(corpus, count, 1)[0], run_batch(corpus, count, 2)[0])
        for _ in range(TURNS)
    ]
    many, one, two = (count / min(seconds) for seconds in zip(*turns, strict=True))
    print(f"| {count:,} records | Records/s | Ratio |\n|---|---|---|")
    print(f"| `summarize_many` | {many:,.0f} | |")
    print(f"| `--workers 1` | {one:,.0f} | {one / many:.2f} × `summarize_many` |")
    print(f"| `--workers 2` | {two:,.0f} | {two / one:.2f} × one worker |")


def memory(corpus, texts, counts):
    print("| Records | Records/s | Command, peak MB | Worker, peak MB | Command, CPU s | MB out |")
    print("|---|---|---|---|---|---|")
    for count in counts:
        write_corpus(corpus, texts, count)
        seconds, own_seconds, own_peak, worker_peak, written = run_batch(corpus, count, 2)
        print(
            f"| {count:,} | {count / seconds:,.0f} | {own_peak:.0f} | {worker_peak:.0f} "
            f"| {own_seconds:.1f} | {written / 1e6:.0f} |"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--records", type=int, default=100_000, help="in the largest run")
    arguments = parser.parse_args()
    stories = [record.source for record in records(arguments.corpora, "en/cnn", "test")]
    print(f"{sum(len(story.split()) for story in stories) / len(stories):.0f} words a record\n")
    with tempfile.TemporaryDirectory() as folder:
        path, most = Path(folder) / "stories.jsonl.gz", arguments.records
        write_corpus(path, stories, most // 10)
        speed(path, most // 10)
        print()
        memory(path, stories, (most // 10, most))
