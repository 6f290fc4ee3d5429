import bz2
import gzip
import io
import lzma
import os
import subprocess
import sys
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spamsql.document import Document
from spamsql.errors import InvalidInputError
from spamsql.readers import open_source
from spamsql.readers.message import content_id

CONTENT = b"label,text\nham,hello\nham,\nspam,win\n"


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_compressed_files(pairs, refusal, module):
    packed = module.compress(CONTENT)
    assert pairs(packed, "packed") == [("ham", "hello"), ("spam", "win")]
    assert "cut short" in refusal(packed[:-9], "packed")


def test_standard_input_can_be_read_twice(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CONTENT)))
    with open_source("-") as source:
        assert source.validate() == 2
        assert [m.origin for m in source] == ["standard input line 2", "standard input line 4"]
        assert (source.skipped, source.position, source.size) == (1, len(CONTENT), len(CONTENT))


@pytest.mark.skipif(not os.path.isdir("/dev/fd"), reason="needs /dev/fd")
def test_a_pipe_can_be_read_twice():
    out, into = os.pipe()
    os.write(into, CONTENT)
    os.close(into)
    with open(out), open_source(f"/dev/fd/{out}") as source:
        assert source.validate() == source.validate() == 2


def test_a_new_pass_ends_the_one_before(tmp_path):
    (tmp_path / "in.csv").write_bytes(CONTENT)
    with open_source(tmp_path / "in.csv") as source:
        first = iter(source)
        next(first)
        assert source.validate() == 2
        assert list(first) == []


def test_files_that_hold_no_messages(read, refusal, tmp_path):
    assert read("") == read("label,text\n") == read("\n", "in.jsonl") == read("", "in.txt") == []
    assert "save it as CSV" in refusal(b"PK\x03\x04...", "in.xlsx")
    with (
        pytest.raises(InvalidInputError, match=r"Cannot read .*gone"),
        open_source(tmp_path / "gone"),
    ):
        pass


def test_reading_holds_one_row_at_a_time(tmp_path):
    (tmp_path / "in.csv").write_text("label,text\n" + f"ham,{'a' * 1000}\n" * 5000)
    with open_source(tmp_path / "in.csv") as source:
        tracemalloc.start()
        count = source.validate()
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert count == 5000
    assert peak < 1_000_000


def test_the_id_recipe_stays_as_it_is():
    assert content_id(Document("Hi there", {"author": "Ann"})) == "cd800d8dbf26c0ce51c36ea5d7f0e0e1"


words = st.text("abé", max_size=2)
documents = st.builds(Document, words, st.dictionaries(words, words, max_size=2))


@settings(derandomize=True, max_examples=50)
@given(st.lists(documents))
def test_only_equal_documents_share_an_id(batch):
    distinct = {(d.text, frozenset(d.fields.items())) for d in batch}
    assert len(set(map(content_id, batch))) == len(distinct)


def test_importing_loads_no_heavy_library():
    code = (
        "import sys, spamsql; before = set(sys.modules); import spamsql.readers;"
        "print({'chardet', 'sqlalchemy', 'lxml', 'lzma'} & (set(sys.modules) - before))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
