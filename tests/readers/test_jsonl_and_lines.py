import json
from base64 import b64encode

import pytest

from spamsql.document import Document


def test_json_values_and_key_order(read):
    content = (
        '{"text": "a\\r\\nb", "spam": true, "tags": ["x", 2]}\n\n'
        '{"spam": false, "text": "half \\ud83d", "tags": null}\n'
    )
    assert [(m.label, m.document) for m in read(content, "pipe", fields={"tag": "tags"})] == [
        ("spam", Document("a\nb", {"tag": "x 2"})),
        ("ham", Document("half ?")),
    ]


def test_whole_mails_beside_texts(read):
    raw = b"Subject: Hi\n\nthere\n"
    rows = [{"label": "spam", "raw_b64": b64encode(raw).decode()}, {"label": "ham", "text": "yo"}]
    lines = list(map(json.dumps, rows))
    assert [m.document for m in read(lines[0], "in.jsonl")] == [Document.from_email(raw)]
    assert [m.document.text for m in read("\n".join(lines), "in.jsonl")] == ["Hi\nthere", "yo"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"label": "ham", "text": "cu', "not a JSON object"),
        ('[{"label": "ham", "text": "a"}]', "jq"),
        ('{"label": "ham", "txt": "a"}', "lacks the text column"),
        ('{"text": "a"}', "no label"),
        ('{"label": "ham", "raw_b64": "%"}', "Base64"),
    ],
)
def test_a_bad_json_line_is_named(refusal, line, cause):
    message = refusal('{"label": "ham", "text": "a"}\n' + line, "in.jsonl")
    assert "in.jsonl line 2" in message
    assert cause in message


def test_lines_keep_their_commas_and_quotes(pairs):
    lines = ["Hi, you", '"Really', "message", "Sorry, text", "a; b"]
    assert pairs("\n\n".join(lines), "in.txt", label="ham") == [("ham", line) for line in lines]


def test_lines_need_a_label(refusal):
    assert "--label" in refusal("hello\n", "in.txt")


def test_lines_that_could_be_a_table(refusal, read):
    content = "Hi, you\nYes, please\nWell, then\n"
    assert "--format lines" in refusal(content, "in.txt", need_labels=False)
    assert len(read(content, "in.txt", need_labels=False, format="lines")) == 3


def test_a_lone_sentence_is_no_table(pairs):
    for sentence in ("spam, eggs", "Nice one, post, thanks"):
        assert pairs(sentence + "\n", "in", need_labels=False) == [(None, sentence)]
    assert pairs("spam,eggs\n", "in") == [("spam", "eggs")]


def test_a_whole_file_as_one_message(pairs, refusal):
    assert pairs("a,b\r\nc,d\r\n", format="text", label="ham") == [("ham", "a,b\nc,d")]
    assert "--label" in refusal("a", format="text")


def test_a_first_line_that_only_looks_like_a_header_loses_no_message(read, refusal):
    content = "Like, comment, subscribe\nWin cash, free phone, click now\nok, bye\n"
    assert "--format lines" in refusal(content, "pipe", need_labels=False)
    assert len(read(content, "pipe", need_labels=False, format="lines")) == 3
