"""The study's tables, from its raw results, with the figures of Shimirwa and Xu beside ours."""

from statistics import fmean

import numpy as np

from experiments.recurrent import plan
from experiments.results import METRICS, difference, interval, table, verdict, with_margin

SYSTEMS = {
    "Lead": "lead",
    "SumBasic": "sumbasic",
    "LSA": "lsa",
    "LexRank": "lexrank",
    "`avg-seq2seq`, MLE": "{}-mle-ordered",
    "`avg-seq2seq`, RAML": "{}-raml-ordered",
    "`avg-seq2seq`, MLE, cut at 50": "{}-cut",
    **{f"`{name}`, subset": f"{{}}-{name}" for name in ("avg-seq2seq", *plan.SLOW_RECIPES)},
    "`default`": "default",
    "Oracle": "oracle",
}
# ROUGE-1 / ROUGE-2 / ROUGE-L in the paper's tables 2 to 4, on CNN and on PubMed.
PAPER = {
    "sumbasic": ("", "37.15 / 11.36 / 33.43"),
    "lsa": ("", "33.89 / 9.93 / 29.70"),
    "lexrank": ("", "39.19 / 13.89 / 34.59"),
    "{}-refresh": ("30.40 / 11.70 / 26.90", ""),
    "{}-banditsum": ("30.70 / 11.60 / 27.40", ""),
    "{}-nn-se": ("28.40 / 10.00 / 25.00", "43.89 / 18.78 / 30.17"),
    "{}-rnn-seq2seq": ("56.18 / 23.27 / 50.35", "38.95 / 14.04 / 26.70"),
    "{}-mle-ordered": ("56.84 / 24.04 / 51.16", "42.71 / 17.33 / 30.82"),
    "{}-mle-shuffled": ("52.84 / 20.14 / 45.16", "39.71 / 14.53 / 29.82"),
    "{}-raml-ordered": ("56.71 / 23.97 / 51.09", "42.69 / 17.29 / 30.79"),
    "{}-raml-shuffled": ("56.69 / 23.76 / 51.06", "42.55 / 17.26 / 30.77"),
}
PAPER_TRANSFER = {"mle": "35.17 / 11.59 / 25.26", "raml": "35.61 / 11.73 / 25.41"}
HEADER = ["The paper", "F1", "Budget passed: F1", "Budget passed: recall"]


class Study:
    def __init__(self, found):
        self.found = found

    def runs(self, name):
        """Return a run, or its runs with each seed."""
        names = [name, *(f"{name}-{seed}" for seed in plan.SEEDS)]
        return [self.found[each] for each in names if each in self.found]

    def values(self, name, test, column="rouge1.fmeasure", manner="usual"):
        return np.array([run["scores"][test][manner][column] for run in self.runs(name)])

    def gap(self, one, other, test):
        return self.values(one, test) - self.values(other, test)

    def cells(self, name, test):
        def scores(manner, kind):
            first, *others = (self.values(name, test, f"{it}.{kind}", manner) for it in METRICS)
            return " / ".join([with_margin(first), *(f"{each.mean():.1f}" for each in others)])

        return [
            scores("usual", "fmeasure"),
            scores("passing", "fmeasure"),
            scores("passing", "recall"),
        ]

    def seconds(self, name):
        """Return the mean seconds of an epoch."""
        return fmean(
            entry["processor_seconds"] for run in self.runs(name) for entry in run["history"]
        )


def tables(found):
    study = Study(found)
    tests = list(found["lead"]["scores"])
    return {
        "claims": _claims(study),
        **{test: _systems(study, test) for test in tests},
        "shuffling": _shuffling(study),
        "transfer": _transfer(study, tests[1:]),
        "tau": _tau(study),
        "recipes": _recipes(study),
        "baselines": _against_baselines(study),
    }


def _paper(name, role):
    return PAPER.get(name, ("", ""))[plan.ROLES.index(role)]


def _systems(study, test):
    role = "news" if test == "news" else "papers"
    rows = [
        [label, _paper(name, role), *study.cells(name.format(role), test)]
        for label, name in SYSTEMS.items()
        if study.runs(name.format(role))
    ]
    return table(["System", *HEADER], rows)


def _shuffling(study):
    rows = []
    for role in plan.ROLES:
        for objective in plan.OBJECTIVES:
            for order in ("ordered", "shuffled"):
                name = f"{{}}-{objective}-{order}"
                cells = study.cells(f"{name.format(role)}-0", role)
                rows.append([f"{role}, {objective.upper()}, {order}", _paper(name, role), *cells])
    return table(["Training", *HEADER], rows)


def _transfer(study, tests):
    rows = [
        [
            f"{objective.upper()}, on {test}",
            PAPER_TRANSFER[objective],
            *study.cells(f"news-{objective}-ordered", test),
        ]
        for test in tests
        for objective in plan.OBJECTIVES
    ]
    return table(["Trained on news", *HEADER], rows)


def _tau(study):
    runs = {"none (equation 22)": "news-raml-ordered-0"} | {t: f"news-tau-{t}" for t in plan.TAUS}
    rows = [
        [
            tau,
            study.cells(name, "news")[0],
            difference(interval(study.gap(name, "news-mle-ordered-0", "news"))),
        ]
        for tau, name in runs.items()
    ]
    return table(["τ", "F1", "ROUGE-1 over MLE"], rows)


def _recipes(study):
    rows = [
        [
            f"`{recipe}`",
            *(
                f"{plan.SLOW_DOCUMENTS[role] / study.seconds(f'{role}-{recipe}'):.1f}"
                for role in plan.ROLES
            ),
            difference(interval(study.gap(f"news-{recipe}", f"news-{recipe}-untrained", "news"))),
        ]
        for recipe in ("avg-seq2seq", *plan.SLOW_RECIPES)
    ]
    return table(
        ["Recipe", "News a second", "Papers a second", "ROUGE-1 on news, over untrained"], rows
    )


def _against_baselines(study):
    pairs = [
        ("MLE over Lead, news", "news-mle-ordered", "lead", "news"),
        ("MLE over LexRank, papers", "papers-mle-ordered", "lexrank", "papers"),
        ("The same, cut at 50 sentences", "papers-cut", "lexrank", "papers"),
    ]
    rows = [[label, difference(interval(study.gap(*rest)))] for label, *rest in pairs]
    return table(["`avg-seq2seq`", "ROUGE-1 F1"], rows)


def _claims(study):
    def drop(role, objective):
        return study.gap(f"{role}-{objective}-ordered-0", f"{role}-{objective}-shuffled-0", role)

    claims = []
    for at, role in enumerate(plan.ROLES):
        mle, raml, average = (
            f"{role}-{it}" for it in ("mle-ordered", "raml-ordered", "avg-seq2seq")
        )
        claims += [
            (
                "Averaging beats the GRU encoder",
                role,
                (0.66, 3.76)[at],
                study.gap(average, f"{role}-rnn-seq2seq", role),
            ),
            ("Shuffling hurts MLE", role, (4.00, 3.00)[at], drop(role, "mle")),
            ("It hurts RAML less", role, (3.98, 2.86)[at], drop(role, "mle") - drop(role, "raml")),
            ("RAML does not beat MLE", role, (0.13, 0.02)[at], study.gap(mle, raml, role)),
        ]
    transfer = study.gap("news-raml-ordered", "news-mle-ordered", "papers")
    claims.append(("RAML transfers better", "news to papers", 0.44, transfer))
    for name, margin in (("refresh", 26.44), ("banditsum", 26.14), ("nn-se", 28.44)):
        gap = study.gap("news-avg-seq2seq", f"news-{name}", "news")
        claims.append((f"`avg-seq2seq` beats `{name}`", "news", margin, gap))
    gap = study.gap("papers-nn-se", "papers-avg-seq2seq", "papers")
    claims.append(("`nn-se` beats `avg-seq2seq`", "papers", 1.18, gap))
    for name, margin in (("sumbasic", 5.56), ("lsa", 8.82), ("lexrank", 3.52)):
        gap = study.gap("papers-mle-ordered", name, "papers")
        claims.append((f"`avg-seq2seq` beats `{name}`", "papers", margin, gap))
    rows = [
        [claim, role, f"{margin:+.2f}", difference(found := interval(gap)), verdict(found)]
        for claim, role, margin, gap in claims
    ]
    for role in plan.ROLES:
        for claim, paper, slow, fast in (
            ("The GRU encoder trains slower", "1.5×", "rnn-seq2seq", "avg-seq2seq"),
            ("RAML trains much slower", "", "raml-ordered", "mle-ordered"),
        ):
            ratio = study.seconds(f"{role}-{slow}") / study.seconds(f"{role}-{fast}")
            rows.append(
                [claim, role, paper, f"{ratio:.2f}×", "held" if ratio > 1.2 else "did not hold"]
            )
    return table(["Claim", "On", "The paper", "Ours", "Verdict"], rows)
