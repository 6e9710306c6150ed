"""Per-document scores on disk, and the intervals and verdicts that tables make of them."""

import fcntl
import hashlib
import json
import lzma
import re

import numpy as np

from extrait.files import write_atomically
from extrait.metrics.intervals import estimate, resampled_means

METRICS = ("rouge1", "rouge2", "rougeLsum")
SUFFIX = ".json.xz"


def save(folder, name, result):
    folder.mkdir(parents=True, exist_ok=True)
    content = json.dumps(result, separators=(",", ":")).encode()
    write_atomically(folder / f"{name}{SUFFIX}", lzma.compress(content))


def is_saved(folder, name):
    return (folder / f"{name}{SUFFIX}").exists()


def run_jobs(jobs, work, folder):
    """Save the result of each job that has none and is not under way. Tell whether all have one."""
    for name, job in jobs.items():
        with (work / f"{name}.lock").open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                continue
            if not is_saved(folder, name):
                print(name, flush=True)
                save(folder, name, job())
    return all(is_saved(folder, name) for name in jobs)


def name_of(*parts):
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:12]


def load_all(folder):
    return {
        path.name.removesuffix(SUFFIX): json.loads(lzma.decompress(path.read_bytes()))
        for path in sorted(folder.glob(f"*{SUFFIX}"))
    }


def columns(scores):
    """Return `extrait.rouge`'s results for each document as a list for each figure, in percent."""
    return {
        f"{metric}.{kind}": [round(100 * getattr(each[metric], kind), 1) for each in scores]
        for metric in METRICS
        for kind in ("fmeasure", "recall")
    }


def interval(by_seed):
    """(seeds, documents) → the mean, with a 95% interval from resampling documents and seeds."""
    by_seed = np.atleast_2d(np.asarray(by_seed, float))
    means = resampled_means(by_seed.T, seed=0)
    seeds = np.random.default_rng(0).integers(len(by_seed), size=means.shape)
    return estimate(by_seed, np.take_along_axis(means, seeds, 1).mean(1))


def with_margin(by_seed):
    found = interval(by_seed)
    return f"{found.mean:.1f} ±{(found.high - found.low) / 2:.1f}"


def difference(found):
    return f"{found.mean:+.2f} ({found.low:+.2f} to {found.high:+.2f})"


def verdict(found):
    """Judge the claim that a difference is above zero."""
    return "held" if found.low > 0 else "did not hold" if found.high < 0 else "too close to tell"


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def publish(tables, page):
    """Put each table between its two comments in a docs page or, with no page, print them."""
    if not page:
        print(*(f"{name}\n\n{content}\n" for name, content in tables.items()), sep="\n")
        return
    text = page.read_text("utf-8")
    for name, content in tables.items():
        start, end = f"<!-- table: {name} -->", "<!-- end -->"
        before, after = re.split(f"{start}.*?{end}", text, maxsplit=1, flags=re.DOTALL)
        text = f"{before}{start}\n{content}\n{end}{after}"
    write_atomically(page, text.encode())
