"""Headings: their numbers, and the names by which a section says what it holds."""

import re
import unicodedata

_NUMBER = (
    r"(?:(?P<arabic>(?:\d{1,2}|[A-Z](?=\.\d))(?:\.\d{1,2})*+)[.)]?"
    r"|(?:[IVX]{1,5}|[A-Z])(?:[.)]| ?[-–]))"
    r"(?:\s*[-–—:])?\s+(?=\S)"
)
_DIVISION = (
    r"(?:chapter|chapitre|kapitel|section|part|partie|teil|appendix|annexe?|anhang) "
    r"(?:\d+|[ivx]+|[a-z])(?: \d+)* "
)


def _names(listed: str) -> frozenset[str]:
    return frozenset(name.strip() for name in listed.split(","))


# All as `heading_name` gives them.
ABSTRACT = _names(
    """abstract, summary, executive summary, management summary, synopsis, resume, synthese,
    resume executif, resume analytique, note de synthese, synthese du rapport,
    synthese des observations, zusammenfassung, kurzfassung, resumen, resumen ejecutivo, resumo,
    riassunto, samenvatting, аннотация, 摘要, 要旨"""
)
CONTENTS = _names(
    """contents, table of contents, list of figures, list of tables, index, sommaire,
    table des matieres, table des figures, liste des figures, liste des tableaux, inhalt,
    inhaltsverzeichnis, indice, содержание, оглавление, 目录, 目次"""
)
REFERENCES = _names(
    """references, reference list, references cited, bibliography, works cited, literature cited,
    further reading, external links, see also, notes and references, sources, bibliographie,
    references bibliographiques, notes et references, liens externes, voir aussi, literatur,
    literaturverzeichnis, quellen, einzelnachweise, weblinks, referencias, bibliografia,
    литература, список литературы, 参考文献"""
)
END_MATTER = _names(
    """footnotes, endnotes, notes de bas de page, fussnoten, authors, about the author,
    about the authors, author biographies, biographies, auteurs, a propos de l auteur"""
)
KEYWORDS = _names("keywords, key words, index terms, mots cles, mots clefs, schlagworter")
CATALOGUING = _names(
    """ccs concepts, acm reference format, how to cite, recommended citation, suggested citation,
    to cite this version, pour citer cet article"""
)
NAMES = ABSTRACT | CONTENTS | REFERENCES | END_MATTER | KEYWORDS | CATALOGUING


def heading_number(heading: str) -> str:
    """Return "2.1" for "2.1. Data", and nothing for a heading with no such number."""
    number = re.match(_NUMBER, heading)
    return (number["arabic"] or "") if number else ""


def heading_depth(heading: str) -> int:
    """Return the depth that a heading's number gives it, or 0."""
    number = heading_number(heading)
    return number.count(".") + 1 if number else 0


def heading_name(heading: str) -> str:
    """Return a heading without its number, case, accents and punctuation."""
    heading = heading.strip("#*_ \t")
    number = re.match(_NUMBER, heading)
    return re.sub(f"^{_DIVISION}", "", folded(heading[number.end() if number else 0 :]))


def folded(text: str) -> str:
    """Return a text's words without case or accents."""
    if not text.isascii():
        text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))
