"""The study of adaptation and augmentation. Run it again to go on where it stopped.

python -m experiments.transformer CORPORA --work DIR [--results DIR] [--model M]

Several copies of the command share the work out among themselves.
"""

import argparse
from functools import partial
from pathlib import Path

from experiments import results
from experiments.transformer.adaptation import adapted
from experiments.transformer.corpora import LENGTHS, Subset
from experiments.transformer.systems import Systems

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds fr/")
    parser.add_argument("--work", type=Path, required=True, help="for models and encodings")
    parser.add_argument("--results", type=Path, help="by default, results/ in the work folder")
    parser.add_argument("--model", default="distilbert/distilbert-base-multilingual-cased")
    parser.add_argument("--page", type=Path, help="a docs page whose tables to fill in")
    given = parser.parse_args()
    given.work.mkdir(parents=True, exist_ok=True)
    folder, encoder = given.results or given.work / "results", given.work / "adapted"
    studies = [
        Systems(Subset(given.corpora / "fr" / name, given.work), given.model, encoder, folder)
        for name in LENGTHS
    ]
    unlabelled = given.corpora / "fr" / "cour-des-comptes-unlabelled"
    first = {"adaptation": partial(adapted, unlabelled, given.model, encoder)}
    first |= {name: job for each in studies for name, job in each.before_adaptation().items()}
    later = {name: job for each in studies for name, job in each.after_adaptation().items()}
    if results.run_jobs(first, given.work, folder) and results.run_jobs(later, given.work, folder):
        from experiments.transformer.tables import tables

        results.publish(tables(results.load_all(folder)), given.page)
