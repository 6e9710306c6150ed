"""The methods that need no training, by name."""

from extrait.scoring.kl import KLSum
from extrait.scoring.lead import lead
from extrait.scoring.lexrank import lexrank
from extrait.scoring.lsa import lsa
from extrait.scoring.luhn import luhn
from extrait.scoring.positionrank import positionrank
from extrait.scoring.scorer import Manner, Scorer
from extrait.scoring.sumbasic import SumBasic
from extrait.scoring.textrank import biased_textrank, textrank

METHODS = {
    "lead": Scorer(lead, Manner.PREFIX),
    "lexrank": Scorer(lexrank),
    "textrank": Scorer(textrank),
    "biased-textrank": Scorer(biased_textrank, reads_query=True),
    "positionrank": Scorer(positionrank),
    "lsa": Scorer(lsa),
    "sumbasic": Scorer(SumBasic),
    "luhn": Scorer(luhn),
    "kl": Scorer(KLSum),
}
