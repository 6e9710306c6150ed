"""`extrait serve` under load, on long documents, and against its own OpenAPI spec.

python benchmarks/server.py load CORPORA
python benchmarks/server.py lengths CORPORA
python benchmarks/server.py spec

Needs the "dev" extra and an idle machine. The clients share the machine's cores with the server.
"""

import argparse
import asyncio
import json
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles

import httpx
import psutil
from corpora import LENGTHS, records

import extrait

CLIENTS = 32
MEMORY_SAMPLES = 6


@contextmanager
def serving():
    command = [sys.executable, "-m", "extrait", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield httpx.URL(re.search(r"http://\S+", server.stderr.readline())[0]), server.pid
        finally:
            server.terminate()
            print(server.stderr.read(), end="", file=sys.stderr)


def megabytes(pid):
    server = psutil.Process(pid)
    return sum(each.memory_info().rss for each in (server, *server.children())) / 1e6


def in_a_loop(texts, length):
    start = time.perf_counter()
    summaries = [extrait.summarize(text, **length).text for text in texts]
    return summaries, len(texts) / (time.perf_counter() - start)


async def client(url, jobs, deadline, results):
    """Speak HTTP directly: httpx would use more of the shared cores than the summaries do."""
    reader, writer = await asyncio.open_connection(url.host, url.port)
    while (start := time.perf_counter()) < deadline:
        body, expected = next(jobs)
        writer.write(
            b"POST /v1/summarize HTTP/1.1\r\nHost: %s\r\nContent-Type: application/json\r\n"
            b"Content-Length: %d\r\n\r\n%s" % (url.netloc, len(body), body)
        )
        head = await reader.readuntil(b"\r\n\r\n")
        answer = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        is_right = json.loads(answer).get("summary") == expected
        results.append((time.perf_counter() - start, is_right))
    writer.close()


async def under_load(url, pid, jobs, seconds):
    deadline, results, memory = time.perf_counter() + seconds, [], []
    async with asyncio.TaskGroup() as clients:
        for _ in range(CLIENTS):
            clients.create_task(client(url, jobs, deadline, results))
        for _ in range(MEMORY_SAMPLES):
            await asyncio.sleep(seconds / MEMORY_SAMPLES)
            memory.append(megabytes(pid))
    return results, memory


def load(options):
    """A request fails unless it returns the summary that the library gives."""
    length = LENGTHS[options.corpus]
    texts = [record.source for record in records(options.corpora, options.corpus, "test")]
    summaries, _ = in_a_loop(texts, length)
    bodies = [json.dumps({"text": text, **length}).encode() for text in texts]
    with serving() as (url, pid):
        _, before = in_a_loop(texts, length)
        start = time.perf_counter()
        jobs = cycle(zip(bodies, summaries, strict=True))
        results, memory = asyncio.run(under_load(url, pid, jobs, options.seconds))
        served = len(results) / (time.perf_counter() - start)
        loop = max(before, in_a_loop(texts, length)[1])
    waits = [1000 * seconds for seconds, _ in results]
    print(f"{len(results):,} requests, {sum(not is_right for _, is_right in results)} failed")
    print(f"{served:.0f} documents/s, against {loop:.0f} in a loop: {served / loop:.2f}×")
    print(f"median {median(waits):.0f} ms, 99th percentile {quantiles(waits, n=100)[-1]:.0f} ms")
    print("MB, all processes, at even intervals:", *(f"{each:.0f}" for each in memory))


def lengths(options):
    """Time one request, and one move of the page's slider, beside the library's own time."""
    judgments = "\n\n".join(each.source for each in records(options.corpora, "en/uk-abs", "test"))
    ends = [word.end() for word in re.finditer(r"\S+", judgments)]
    print("| Words | `summarize`, ms | A request, ms | A move of the slider, ms |")
    print("|---|---|---|---|")
    with serving() as (url, _), httpx.Client(base_url=url, timeout=60) as http:

        def post(path, **fields):
            return http.post(path, json=fields).raise_for_status().json()

        for words in (1_000, 10_000, 100_000, 1_000_000):
            text = judgments[: ends[words - 1]]
            documents = post("/page/read", text=text)["documents"]
            times = (
                least_time(extrait.summarize, text, sentences=10),
                least_time(post, "/v1/summarize", text=text, sentences=10),
                least_time(post, "/page/view", documents=documents, sentences=10),
            )
            print(f"| {words:,} |", *(f"{1000 * each:,.0f} |" for each in times))


def least_time(function, *arguments, **keywords):
    times = []
    for _ in range(3):
        start = time.perf_counter()
        function(*arguments, **keywords)
        times.append(time.perf_counter() - start)
    return min(times)


def spec(options):
    # A spec cannot say that a text holds a word, so not all that it allows is accepted.
    arguments = ["--exclude-checks", "positive_data_acceptance", "-n", str(options.examples)]
    with serving() as (url, _), tempfile.TemporaryDirectory() as folder:
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{url}/openapi.json"]
        sys.exit(subprocess.run([*command, *arguments], cwd=folder).returncode)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    parsers = {each: commands.add_parser(each.__name__) for each in (load, lengths, spec)}
    for function, each in parsers.items():
        each.set_defaults(run=function)
    parsers[load].add_argument("corpora", type=Path)
    parsers[load].add_argument("--corpus", choices=LENGTHS, default="en/cnn")
    parsers[load].add_argument("--seconds", type=float, default=60)
    parsers[lengths].add_argument("corpora", type=Path)
    parsers[spec].add_argument("--examples", type=int, default=1000)
    chosen = parser.parse_args()
    chosen.run(chosen)
