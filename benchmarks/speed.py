"""Speed and memory from raw text to summary, on one core, beside the peers.

python benchmarks/speed.py CORPORA

Needs the "benchmarks" extra and an idle machine. Each timing runs in a new process that has
summarized one other text, so that no cache has seen the documents. The contenders take turns,
and each one's best time counts.
"""

import argparse
import compileall
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import peers
from corpora import LENGTHS, records

import extrait

EXAMPLE = Path(__file__).parent.parent / "examples" / "harbour.txt"
TURNS = 3
# sumy is too slow for a whole corpus, so it gets the first documents up to this many words.
SUMY_WORDS = 15_000


def with_summarize_many(texts, length, model="default"):
    return [summary.text for summary in extrait.load(model).summarize_many(texts, **length)]


def with_summarize(texts, length, model="default"):
    return [extrait.summarize(text, model=model, **length).text for text in texts]


def with_lede(texts, length):
    return list(map(peers.lede(length), texts))


def with_sumy(texts, length, method="lexrank", language=None):
    return list(map(peers.sumy(method, length, language), texts))


def measure(summarize, texts, *options):
    summarize([EXAMPLE.read_text("utf-8")], *options)
    start = time.process_time()
    summarize(texts, *options)
    seconds = time.process_time() - start
    # The peak that `resource` gives would include that of the parent process.
    status = Path("/proc/self/status").read_text()
    return seconds, int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def best_of_turns(jobs):
    """Return each job's least CPU seconds, with its peak memory in MB."""
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        turns = [[pool.submit(measure, *job).result() for job in jobs] for _ in range(TURNS)]
    return [min(results) for results in zip(*turns, strict=True)]


def count(texts):
    return sum(len(text.split()) for text in texts)


def throughput(corpora):
    print("| Corpus | `summarize_many`, words/s | × lede | × sumy LexRank | `summarize` × lede |")
    print("|---|---|---|---|---|")
    for name in ("en/cnn", "fr/orangesum", "en/pmc-rct", "fr/cour-des-comptes", "en/uk-abs"):
        texts = [record.source for record in records(corpora, name, "test")]
        few = next(texts[:n] for n in range(1, len(texts)) if count(texts[:n]) > SUMY_WORDS)
        jobs = [
            (with_summarize_many, texts),
            (with_lede, texts),
            (with_sumy, few),
            (with_summarize, texts),
        ]
        results = best_of_turns([(*job, LENGTHS[name]) for job in jobs])
        many, lede, sumy, one = (
            count(job[1]) / each[0] for job, each in zip(jobs, results, strict=True)
        )
        print(
            f"| {name} | {many:,.0f} | {many / lede:.2f} | {many / sumy:.0f} | {one / lede:.2f} |"
        )


def growth(corpora):
    judgments = "\n\n".join(record.source for record in records(corpora, "en/uk-abs", "test"))
    ends = [word.end() for word in re.finditer(r"\S+", judgments)]
    texts = [judgments[: ends[words - 1]] for words in (100_000, 1_000_000)]
    print("| Length | 100,000 words | 1,000,000 words | Time ratio | Peak MB |")
    print("|---|---|---|---|---|")
    for length in ({"sentences": 10}, {"ratio": 0.1}):
        jobs = [(with_summarize, [text], length) for text in texts]
        (short, _), (long, peak) = best_of_turns(jobs)
        [(unit, amount)] = length.items()
        print(
            f"| {unit}={amount} | {short:.2f} s | {long:.2f} s | {long / short:.1f} | {peak:.0f} |"
        )


def start_up(corpora):
    compileall.compile_dir(Path(extrait.__file__).parent, quiet=1)  # as an install does
    texts = (record.source for record in records(corpora, "en/cnn", "test"))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "story.txt"
        path.write_text(min(texts, key=lambda text: abs(count([text]) - 700)), "utf-8")
        commands = [
            [sys.executable, "-c", "import numpy"],
            [Path(sys.executable).with_name("extrait"), "summarize", path],
        ]
        turns = [[wall_time(command) for command in commands] for _ in range(20)]
    numpy, ours = map(min, zip(*turns, strict=True))
    print(f"The command on 700 words: {ours:.3f} s, {ours / numpy:.2f} × `import numpy`.")


def wall_time(command):
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    folder = parser.parse_args().corpora
    start_up(folder)
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    for table in (throughput, growth):
        print()
        table(folder)
