import pytest

import extrait


@pytest.fixture
def read_file(tmp_path):
    """Write a file and read it."""

    def read(name, content, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return extrait.read(path, **options)

    return read


@pytest.fixture
def sentences_of(read_file):
    """Write a file and return its sentences, with their white space folded."""

    def sentences(name, content, **options):
        document = read_file(name, content, **options)
        return [" ".join(sentence.text.split()) for sentence in document.sentences]

    return sentences
