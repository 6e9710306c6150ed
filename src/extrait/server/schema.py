"""What requests and answers hold. These classes check the requests and make the OpenAPI spec."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from extrait.document import Block, Document, Sentence, Span
from extrait.reading import FORMATS
from extrait.reading.limits import MAX_CHARACTERS

MAX_REQUEST_BYTES = 20_000_000
MAX_DOCUMENTS = 200
_LONGEST_OPTION = 2_000

_Count = Annotated[int, Field(ge=1, le=MAX_CHARACTERS)]
_Short = Annotated[str, Field(max_length=_LONGEST_OPTION)]


class Options(BaseModel):
    """Give at most one of `sentences`, `words` and `ratio`."""

    model_config = ConfigDict(extra="forbid")

    sentences: _Count | None = Field(None, description="This many sentences.")
    words: _Count | None = Field(None, description="At most this many words.")
    ratio: float | None = Field(None, gt=0, le=1, description="At most this share of the words.")
    query: _Short | None = Field(None, description="A question or topic to steer the summary to.")
    language: _Short | None = Field(None, description="Such as en or fr. Detected if not given.")
    selection: Literal["readable", "plain"] = Field(
        "readable", description="With plain, the model's ranking is taken as it is."
    )
    model: _Short | None = Field(None, description="One of the names that /v1/models lists.")


class TextRequest(Options):
    """A text, or several for one summary. Give at most one of `sentences`, `words` and `ratio`."""

    text: str | Annotated[list[str], Field(min_length=1, max_length=MAX_DOCUMENTS)] = Field(
        examples=["The barrier opened on Tuesday. It protects 4,200 homes from floods."]
    )


class FormRequest(Options):
    """Files, texts or both, for one summary. A part with a file name is a file, in any field."""

    files: list[
        Annotated[bytes, Field(json_schema_extra={"contentMediaType": "application/octet-stream"})]
    ] = Field([], max_length=MAX_DOCUMENTS)
    text: list[str] = Field([], max_length=MAX_DOCUMENTS)
    pages: _Short | None = Field(None, description="Read only these pages, such as 3-10,12.")
    skip_sections: list[_Short] = Field(
        [], max_length=100, description="The headings of sections to leave out."
    )
    input_format: _Short | None = Field(
        None, description=f"Where no file name tells: {', '.join(FORMATS)}."
    )


class ViewRequest(Options):
    """From the page, which keeps the documents that were read for it and sends them back."""

    documents: list[Document] = Field(min_length=1, max_length=MAX_DOCUMENTS)
    format: Literal["panes", "text", "markdown", "html", "json"] = "panes"

    @model_validator(mode="after")
    def _check_offsets(self) -> Self:
        for each in self.documents:
            if not (_in_order(each.spans, each.text) and _in_order(each.blocks, each.text)):
                raise ValueError("offsets out of order")
        return self


def _in_order(stretches: Sequence[Span | Block], text: str) -> bool:
    offsets = [0, *(end for stretch in stretches for end in stretch[:2]), len(text)]
    return offsets == sorted(offsets)


class SummaryAnswer(BaseModel):
    summary: str = Field(description="A sentence a line, with white space folded.")
    language: str
    sentences: list[Sentence] = Field(description="In document order. Offsets count code points.")
    notes: list[str] = Field(description="What to know, such as a query that matched nothing.")


class ModelsAnswer(BaseModel):
    default: str = Field(description="The model of a request that names none.")
    models: list[str]


class HealthAnswer(BaseModel):
    status: Literal["ok"] = "ok"
    version: str


class ErrorAnswer(BaseModel):
    detail: str = Field(description="One line: the place, the cause and the way out.")
