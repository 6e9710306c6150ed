"""Where a sentence comes from, in words."""

from extrait.document import Sentence, Summary


def document_name(summary: Summary, place: int) -> str:
    return summary.documents[place].source or f"document {place + 1}"


def place_of(sentence: Sentence, summary: Summary) -> str:
    """Return "report.pdf, p. 12", "Results" or "3:25"; the file is named if there are several."""
    parts = [document_name(summary, sentence.document)] if len(summary.documents) > 1 else []
    if sentence.page is not None:
        parts.append(f"p. {sentence.page}")
    elif sentence.time is not None:
        minutes, seconds = divmod(int(sentence.time), 60)
        hours = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else str(minutes)
        parts.append(f"{hours}:{seconds:02}")
    elif sentence.section:
        parts.append(sentence.section)
    return ", ".join(parts)


def placed_lines(summary: Summary) -> list[tuple[str, str]]:
    """Return each tidied sentence with its place."""
    return [
        (line, place_of(sentence, summary))
        for line, sentence in zip(summary.text.split("\n"), summary.sentences, strict=False)
    ]
