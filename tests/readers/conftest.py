import pytest

from spamsql.errors import FileFormatError
from spamsql.readers import ReadOptions, read_messages


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """`read(content, name, **options)` saves a file and gives its messages."""
    folder = tmp_path_factory.mktemp("inputs")

    def read(content, name="in.csv", **options):
        path = folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_messages(path, ReadOptions(**options)))

    return read


@pytest.fixture(scope="module")
def pairs(read):
    return lambda *args, **options: [(m.label, m.document.text) for m in read(*args, **options)]


@pytest.fixture(scope="module")
def refusal(read):
    def refusal(*args, **options):
        with pytest.raises(FileFormatError) as caught:
            read(*args, **options)
        return str(caught.value)

    return refusal
