"""The study's tables, from its raw results."""

from experiments.results import table

TREEBANKS = {
    "ewt": "English-EWT",
    "sequoia": "French-Sequoia",
    "gum": "GUM",
    "democrat": "Democrat",
}
TOP, SHOWN = 50, 15


def tables(found):
    syntax = [
        row for name in ("ewt", "sequoia") for row in _rows(found, name, ("nsubj", "det", "case"))
    ]
    coreference = [
        row
        for name in ("gum", "democrat")
        for row in _rows(found, name, ("coref", "coref:pronoun"))
    ]
    header = ["Treebank", "Relation", "Cases", "Best head", "After adaptation", "p", "Fixed offset"]
    dispersions = [
        [
            TREEBANKS[name],
            *(f"{it['dispersion']['mean']:.3f}" for it in (found[name], *found[name]["compared"])),
        ]
        for name in ("sequoia", "democrat")
    ]
    return {
        "syntax": table(header, syntax),
        "coreference": table([*header, "Nearest mention", "Same word"], coreference),
        "dispersion": table(["Mean dispersion", "Before", "After"], dispersions),
        "patterns": _patterns(
            *(found[f"patterns-{links}"]["patterns"] for links in ("heads", "parser"))
        ),
    }


def _rows(found, name, relations):
    def head(score):
        low, high = score["interval"]
        margin = f"{100 * score['accuracy']:.1f} ±{50 * (high - low):.1f}"
        return f"{margin} ({score['layer']}-{score['head']} {score['direction']})"

    for relation in relations:
        score = found[name]["relations"][relation]
        after = [each["relations"][relation] for each in found[name]["compared"]]
        compared = [head(after[0]), f"{after[0]['p_value']:.3f}"] if after else ["", ""]
        offset, *others = (f"{100 * share:.1f}" for share in score["baselines"].values())
        baselines = [f"{offset} ({score['offset']:+d})", *others]
        yield [TREEBANKS[name], relation, f"{score['count']:,}", head(score), *compared, *baselines]


def _patterns(by_heads, by_parser):
    rows = [
        [
            "`" + it["pattern"].replace("|", "\\|") + "`",
            it["frequency"],
            it["documents"],
            f"{it['specificity']:.1f}",
        ]
        for it in by_heads[:SHOWN]
    ]
    same = {it["pattern"] for it in by_heads[:TOP]} & {it["pattern"] for it in by_parser[:TOP]}
    near = {it["pattern"] for it in by_heads[:TOP]} & {it["pattern"] for it in by_parser}
    return (
        f"{table(['Pattern', 'Frequency', 'Reports', 'Specificity'], rows)}\n\n"
        f"Of the heads' top {TOP}, {len(same)} are letter for letter in the parser's top {TOP}, "
        f"and {len(near)} in its top {len(by_parser)}."
    )
