"""The fixtures are from mongoexport 100.13, of $inc upserts in MongoDB 8.3."""

import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spamsql.errors import ConflictError, FileFormatError, InvalidInputError
from spamsql.transfer import extended_json
from tests.transfer.stored import counts, weights


@pytest.fixture
def files(tmp_path):
    return tmp_path / "words.json", tmp_path / "documents.json"


def write(files, *collections):
    for file, content in zip(files, collections, strict=True):
        lines = content if isinstance(content, str) else "\n".join(map(json.dumps, content))
        file.write_text(lines, "utf-8")
    return files


@pytest.mark.parametrize("form", ["lines", "array", "pretty-canonical"])
def test_the_worked_example_gives_its_scores(client, fixtures, form):
    client.import_mongo(*(fixtures / f"mongo-{form}-{it}.json" for it in ("words", "documents")))
    scores = client.check_document(1, "надо,купить,сигареты")
    assert (scores.spam, scores.ham) == pytest.approx((-7.629490, -6.906004), abs=1e-6)
    for uid in 2**60 + 1, "65a1b2c3d4e5f60718293a4b", "3f2504e0-4f89-41d3-9a0c-0305e82c3301":
        assert client.stats(uid).vocabulary == 1


def test_bare_counts_give_verdicts_at_once(client, tables, files):
    spam, ham = "win a free cash prize now claim", "see you at lunch around noon today"
    words = [{"uid": 1, "word": word, "spam": 150} for word in spam.split()]
    words += [{"uid": 1, "word": word, "ham": 40} for word in ham.split()]
    client.import_mongo(*write(files, words, [{"uid": 1, "total": 200, "spam": 100}]))
    assert [client.check(1, text).verdict for text in (spam, ham)] == ["spam", "ham"]
    assert counts(tables, 1)["totals"] == [(200, 100, 14, 7 * 150, 7 * 40, 7 * 100, 7 * 40)]
    assert weights(tables, 1)["win"] > -weights(tables, 1)["noon"] > 0


def test_words_are_read_as_add_document_reads_them(client, tables, files):
    spellings = ["Free", " ", " FREE", "a,b\\", "free", "free", "Я" * 100, "tab\tbed"]
    words = [
        {"_id": i, "uid": 1.0, "word": word, "spam": {"$numberDouble": f"{i + 1}.0"}}
        for i, word in enumerate(spellings)
    ]
    words.append({"uid": "1", "word": "never", "spam": 0})
    client.import_mongo(*write(files, words, [{"uid": 1, "total": 1, "spam": 1}]))
    client.add_document(2, [w for i, w in enumerate(spellings) for _ in range(i + 1)], is_spam=True)
    assert counts(tables, 1) == counts(tables, 2)


def test_an_export_holds_the_plain_counts_of_spam_filters(client, files):
    client.learn(1, "win win", "spam")
    client.learn("007", "да", "ham")
    client.add_categories(2, ["work"])
    assert client.export_mongo(*files).skipped == ("2",)
    assert [[json.loads(line) for line in file.read_bytes().splitlines()] for file in files] == [
        [
            {"uid": 1, "word": "win", "spam": 2, "ham": 0},
            {"uid": "007", "word": "да", "spam": 0, "ham": 1},
        ],
        [{"uid": 1, "total": 1, "spam": 1}, {"uid": "007", "total": 1, "spam": 0}],
    ]
    with pytest.raises(ConflictError, match="sorts into categories"):
        client.export_mongo(*files, uid=2)
    with pytest.raises(InvalidInputError, match="named twice"):
        client.export_mongo(files[0], files[0])

    with pytest.raises(ConflictError, match="exists already"):
        client.import_mongo(*files)
    client.import_mongo(*files, if_exists="merge")
    assert (client.stats(1).spam, client.stats("007").ham) == (2, 2)


WORD, TOTALS = '{"uid":1,"word":"a","spam":1}\n', '{"uid":1,"total":1,"spam":1}\n'


@pytest.mark.parametrize(
    ("words", "documents", "error"),
    [
        (TOTALS, WORD, "documents.json line 1: total is missing"),
        (TOTALS, TOTALS, "words.json line 1: word, or both spam and ham, is missing"),
        (WORD + WORD[:-5], TOTALS, "words.json line 2: the document is damaged"),
        (f"[{WORD}", TOTALS, "line 2: the file is cut off"),
        (f"[{WORD}]{WORD}", TOTALS, "line 2: this is not JSON"),
        ("", TOTALS, "words.json line 1: the file holds no counts"),
        (WORD * 2, TOTALS, "words.json line 2: the file holds this document twice"),
        (WORD, TOTALS * 2, "documents.json line 2: the file holds this document twice"),
        (WORD.replace(":1,", ":2,"), TOTALS, "line 1: user '2' is not in"),
        (WORD.replace(":1}", ":1.5}"), TOTALS, "line 1: spam must be a whole number"),
        (WORD.replace(":1}", ':{"$numberLong":"x"}}'), TOTALS, "spam must be a whole number"),
        (WORD.replace('"a"', "7"), TOTALS, "word must be a string"),
        (WORD, TOTALS.replace(":1}", ":2}"), "spam is above total"),
        (WORD, TOTALS.replace('"uid":1,', ""), "uid must be"),
    ],
)
def test_damage_is_named_and_changes_nothing(client, files, words, documents, error):
    with pytest.raises(FileFormatError, match=error):
        client.import_mongo(*write(files, words, documents))
    assert client.stats(1).total == 0


@settings(max_examples=50)
@given(
    st.lists(st.dictionaries(st.text(max_size=5), st.text(max_size=9) | st.integers(), max_size=3)),
    st.sampled_from([None, 1]),
    st.integers(1, 20),
)
def test_an_array_reads_the_same_wherever_its_chunks_end(documents, indent, chunk):
    data = json.dumps(documents, indent=indent, ensure_ascii=False).encode()
    starts = [n for n, line in enumerate(data.split(b"\n"), 1) if line.startswith(b" {")]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(extended_json, "_CHUNK", chunk)
        read = list(extended_json.documents(io.BytesIO(data)))
    assert read == list(zip(starts or [1] * len(documents), documents, strict=True))
