"""Per-document scores on disk, and the intervals and verdicts that tables make of them."""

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


def fill_page(page, tables):
    """Put each table between its two comments in a docs page."""
    text = page.read_text("utf-8")
    for name, content in tables.items():
        start, end = f"<!-- table: {name} -->", "<!-- end -->"
        before, after = re.split(f"{start}.*?{end}", text, maxsplit=1, flags=re.DOTALL)
        text = f"{before}{start}\n{content}\n{end}{after}"
    write_atomically(page, text.encode())
