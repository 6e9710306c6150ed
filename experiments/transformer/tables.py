"""The study's tables, from its raw results, with the figures of Laifa, Gautier and Cruz."""

import numpy as np

from experiments.results import METRICS, difference, interval, table, verdict, with_margin
from experiments.transformer.corpora import LENGTHS

# Each row's job, its scores there, and the paper's table 1.
ROWS = {
    "Lead-3": ("baselines", "lead-3", "33.4 / 12.2 / 17.4"),
    "Lead": ("baselines", "lead", ""),
    "PyTextRank": ("baselines", "pytextrank", "39.8 / 12.7 / 26.2"),
    "`textrank`": ("baselines", "textrank", ""),
    "`positionrank`": ("baselines", "positionrank", ""),
    "`biased-textrank`": ("baselines", "biased-textrank", ""),
    "Original encoder": ("original", "ours", "43.5 / 10.6 / 22.8"),
    "Adapted": ("adapted", "ours", "53.0 / 32.4 / 42.0"),
    "Augmented, with guards": ("guarded", "ours", ""),
    "Augmented, without": ("unguarded", "ours", "61.4 / 42.0 / 51.0"),
    "Paper's classifier: original": ("original", "paper", ""),
    "Paper's classifier: adapted": ("adapted", "paper", ""),
    "Paper's classifier: augmented, with guards": ("guarded", "paper", ""),
    "Paper's classifier: augmented, without": ("unguarded", "paper", ""),
    "`default`": ("baselines", "default", ""),
    "`default`, fine-tuned": ("baselines", "fine-tuned", ""),
}
CLAIMS = {
    "Adapting helps": ("Adapted", "Original encoder"),
    "Augmenting helps, with guards": ("Augmented, with guards", "Adapted"),
    "Augmenting helps, without": ("Augmented, without", "Adapted"),
    "The same, with the paper's classifier": (
        "Paper's classifier: augmented, without",
        "Paper's classifier: adapted",
    ),
    "The adapted model beats Lead": ("Adapted", "Lead"),
    "It beats PyTextRank": ("Adapted", "PyTextRank"),
    "It beats `default`": ("Adapted", "`default`"),
    "Fine-tuning `default` helps": ("`default`, fine-tuned", "`default`"),
}


def tables(found):
    def values(corpus, row, metric="rouge1"):
        job, name, _ = ROWS[row]
        runs = found[f"{corpus}-{job}"]["scores"][name]
        return np.array([run[f"{metric}.fmeasure"] for run in runs])

    def scores(corpus, row):
        first, *others = (values(corpus, row, metric) for metric in METRICS)
        return " / ".join([with_margin(first), *(f"{each.mean():.1f}" for each in others)])

    def judged(corpus, one, other):
        gap = interval(values(corpus, one) - values(corpus, other))
        return f"{difference(gap)}: {verdict(gap)}"

    adaptation = found["adaptation"]
    cut = 1 - adaptation["after"] / adaptation["before"]
    figures = [f"{adaptation[key]:,}" for key in ("documents", "words")]
    figures += [f"{adaptation[key]:.1f}" for key in ("before", "after")]
    systems = [[row, ROWS[row][2], *(scores(each, row) for each in LENGTHS)] for row in ROWS]
    claims = [[claim, *(judged(each, *pair) for each in LENGTHS)] for claim, pair in CLAIMS.items()]
    return {
        "systems": table(["System", "The paper", *LENGTHS], systems),
        "claims": table(["Claim", *LENGTHS], claims),
        "adaptation": table(
            ["Reports", "Words", "Perplexity before", "After", "Cut"], [[*figures, f"{cut:.0%}"]]
        ),
    }
