"""The README's table of ROUGE beside the peers, and its plot of quality against speed.

python benchmarks/headline.py CORPORA [--plot docs/images/quality-speed.png]

Every system summarizes each whole test split from raw text, once, in a new process on one core.
sumy runs without stemming, its faster setting, and fills a word cap from its ranking.
"""

import argparse
import os
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from corpora import LENGTHS, header, mean_rouge, records, row
from speed import EXAMPLE, count, with_lede, with_summarize_many, with_sumy

CORPORA = {
    "en/cnn": "English news (CNN)",
    "fr/orangesum": "French news (OrangeSum)",
    "en/pmc-rct": "Clinical trials",
    "en/ectsum": "Earnings calls",
    "fr/cour-des-comptes": "French audit reports",
    "fr/taln": "French papers, a domain that it was not trained on",
}
IN_THE_TABLE = {
    "First sentences": (with_summarize_many, "lead"),
    "lede": (with_lede,),
    "sumy LexRank": (with_sumy, "lexrank"),
    "extrait": (with_summarize_many, "default"),
}
ALSO_PLOTTED = {
    "sumy Luhn": (with_sumy, "luhn"),
    "sumy TextRank": (with_sumy, "textrank"),
    "extrait lexrank": (with_summarize_many, "lexrank"),
}
PLOTTED_CORPORA = ("en/cnn", "en/pmc-rct")


def run(corpora, name, summarize, *options):
    """Return the words a second, and mean ROUGE-1 and ROUGE-2 F1."""
    corpus = records(corpora, name, "test")
    texts = [record.source for record in corpus]
    summarize([EXAMPLE.read_text("utf-8")], LENGTHS[name], *options)
    start = time.process_time()
    summaries = summarize(texts, LENGTHS[name], *options)
    speed = count(texts) / (time.process_time() - start)
    return speed, *mean_rouge(summaries, corpus, name[:2])


def plot(results, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.4), layout="constrained")
    for axes, name in zip(figure.subplots(1, 2), PLOTTED_CORPORA, strict=True):
        for system, (speed, rouge1, _) in results[name].items():
            colour = "#b4400f" if system.startswith("extrait") else "#555555"
            axes.scatter(speed, rouge1, color=colour, s=70 if system == "extrait" else 25)
            axes.annotate(
                system, (speed, rouge1), (0, 6), textcoords="offset points", ha="center", size=9
            )
        axes.set(title=CORPORA[name], xlabel="Words a second, one core", xscale="log")
        axes.set_ylabel("ROUGE-1 F1")
        axes.margins(0.22, 0.16)
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--plot", type=Path)
    given, results = parser.parse_args(), {}
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    header("Corpus", *IN_THE_TABLE)
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for name, title in CORPORA.items():
            systems = IN_THE_TABLE | (
                ALSO_PLOTTED if given.plot and name in PLOTTED_CORPORA else {}
            )
            results[name] = {
                system: pool.submit(run, given.corpora, name, *how).result()
                for system, how in systems.items()
            }
            cells = ["{1:.1f} / {2:.1f}".format(*results[name][each]) for each in IN_THE_TABLE]
            row(title, *cells)
    if given.plot:
        plot(results, given.plot)
