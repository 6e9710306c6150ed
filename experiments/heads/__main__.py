"""The study of attention heads and patterns. Run it again to go on where it stopped.

python -m experiments.heads TREEBANKS CORPORA --adapted DIR --work DIR [--results DIR]

The adapted model is the one that `experiments.transformer` leaves in its work folder.
"""

import argparse
import json
import subprocess
import sys
from functools import partial
from pathlib import Path

from experiments import results
from experiments.heads.tables import tables

ENGLISH, FRENCH = "google-bert/bert-base-uncased", "distilbert/distilbert-base-multilingual-cased"
REPORTS = 12


def extrait(*arguments):
    command = [sys.executable, "-m", "extrait", *map(str, arguments), "--format", "json"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def patterns(corpora, *options):
    """Keep no sentence of the corpus."""
    reports, news = (
        corpora / "fr" / it / "validation.jsonl.xz" for it in ("cour-des-comptes", "orangesum")
    )
    found = extrait("patterns", reports, "--contrast", news, "--limit", REPORTS, *options)
    kept = ("pattern", "variants", "frequency", "documents", "specificity")
    return found | {"patterns": [{key: it[key] for key in kept} for it in found["patterns"]]}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", type=Path)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--adapted", type=Path, required=True)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--results", type=Path, help="by default, results/ in the work folder")
    parser.add_argument("--page", type=Path, help="a docs page whose tables to fill in")
    given = parser.parse_args()
    given.work.mkdir(parents=True, exist_ok=True)

    def heads(name, *options):
        [scored] = given.treebanks.glob(f"*/{name}-*-test.conllu.xz")
        return partial(extrait, "heads", scored, *options)

    english, french = ("-m", ENGLISH), ("-m", FRENCH, "-m", given.adapted)
    [sequoia] = given.treebanks.glob("*/fr_sequoia-ud-dev.conllu.xz")
    jobs = {
        "ewt": heads("en_ewt", *english),
        "gum": heads("en_gum", *english),
        "patterns-parser": partial(patterns, given.corpora),
        "sequoia": heads("fr_sequoia", *french, "--choose-on", sequoia),
        "democrat": heads("fr_democrat", *french),
        "patterns-heads": partial(patterns, given.corpora, "-m", given.adapted),
    }
    folder = given.results or given.work / "results"
    if results.run_jobs(jobs, given.work, folder):
        results.publish(tables(results.load_all(folder)), given.page)
