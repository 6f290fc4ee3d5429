import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spamsql.errors import InvalidInputError
from spamsql.readers import ReadOptions

CLEAN = 'label,text\nham,"Très bien, à ce soir"\nspam,Gagné! Un café offert\n'
EXPECTED = [("ham", "Très bien, à ce soir"), ("spam", "Gagné! Un café offert")]
TABS = "ham\tTrès bien, à ce soir\nspam\tGagné! Un café offert\n"

SAVES = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without bom": CLEAN.encode("utf-16-le"),
    "windows": CLEAN.encode("cp1252"),
    "split accents": CLEAN.replace("é", "e\u0301"),
    "capitals": CLEAN.replace("label,text", "LABEL , Text ").replace("spam", "SPAM"),
    "title": "Comments\n\nExported by,Ann\n" + CLEAN,
    "empty rows": "\n" + CLEAN.replace("\nspam", "\n,\n  \nspam") + ",\n\n",
    "spaces": CLEAN.replace("ham,", "ham, ").replace("spam,", "spam, "),
    "no header": CLEAN.removeprefix("label,text\n"),
    "made-up header": CLEAN.replace("label,text", "v1,v2,,"),
    "repeated header": CLEAN.replace("\nspam", "\n\ufefflabel,text\nspam"),
    "unquoted comma": CLEAN.replace('"', ""),
    "tabs": TABS,
    "semicolons": "label;text\n" + TABS.replace("\t", ";"),
    "excel hint": "sep=^\nlabel^text\n" + TABS.replace("\t", "^"),
    "index": ',text,is_spam\n0,"Très bien, à ce soir",0.0\n1,Gagné! Un café offert,1.0\n',
}


@pytest.mark.parametrize("name", ["in.csv", "no-extension"])
@pytest.mark.parametrize("save", SAVES)
def test_any_save_gives_the_same_messages_and_ids(read, pairs, save, name):
    assert pairs(SAVES[save], name) == EXPECTED
    assert [m.doc_id for m in read(SAVES[save], name)] == [m.doc_id for m in read(CLEAN)]


texts = st.text(st.sampled_from('ab é中😀,;|\t\n"\\\0'), min_size=1).map(lambda t: f"x{t}x")


@settings(derandomize=True, max_examples=150)
@given(
    st.lists(st.tuples(st.sampled_from(["spam", "ham"]), texts), min_size=1, max_size=6),
    st.sampled_from(",;|\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from([1, -1]),
)
def test_whatever_csv_writes_is_read_back(pairs, rows, delimiter, quoting, order):
    out = io.StringIO()
    writer = csv.writer(out, delimiter=delimiter, quoting=quoting)
    writer.writerows(row[::order] for row in [("label", "text"), *rows])
    assert pairs(out.getvalue(), encoding="utf-8") == rows


@settings(derandomize=True, max_examples=200)
@given(
    st.lists(
        st.sampled_from(
            [*(bytes([b]) for b in b',\t\n\r"{}[:10 \0\xff'), b"spam", b"ham", b"text", b"label"]
        )
    ).map(b"".join),
    st.sampled_from(["in.csv", "in.jsonl", "in.mbox", "in"]),
    st.booleans(),
)
def test_any_bytes_give_messages_or_an_error_that_names_the_file(read, content, name, categories):
    try:
        outcome = [message.origin for message in read(content, name, categories=categories)]
    except InvalidInputError as error:
        outcome = [str(error)]
    assert all(name in line for line in outcome)


def test_a_russian_code_page_is_recognised(pairs):
    text = "Привет, как у тебя дела сегодня вечером"
    assert pairs(f"label;text\nham;{text}\n".encode("cp1251")) == [("ham", text)]


def test_a_wrong_encoding_names_the_line(refusal):
    content = b"label,text\n" + b"ham,hello\n" * 3000 + b"spam,\xa3100\n"
    message = refusal(content, encoding="utf-8")
    assert "line 3002" in message
    assert "--encoding" in message


def test_origins_count_physical_lines(read):
    messages = read('Title\n\nlabel,text\nham,"a\nb"\n\nspam,c\n')
    assert [m.origin.split("in.csv ")[1] for m in messages] == ["line 4", "line 7"]


def test_a_text_that_spilled_into_unnamed_columns_is_joined(pairs):
    content = "v1,v2,,,\nham,plain,,,\nspam,one, two,,three\n"
    assert pairs(content) == [("ham", "plain"), ("spam", "one, two,,three")]


def test_a_spill_into_a_named_column_is_refused(refusal):
    assert "line 3 has 3 values" in refusal("text,label\nhi,ham\nwell, spam,ham\n")


def test_stray_quotes_between_tabs_are_text(pairs):
    rows = [("ham", '"Go on'), ("spam", '"Win" now'), ("ham", '"fine"')]
    assert pairs("".join(f"{label}\t{text}\n" for label, text in rows), "sms") == rows


@pytest.mark.parametrize(
    "content",
    [
        'label,text\nham,"cut\nspam,two\n',
        'label,text\nham,"cut\nspam,two\nham,"three, four"\n',
        'label,text\nham,"cut\nspam,a nail of 5"\n',
        'text,label\n"cut,ham\na nail of 5",spam\n',
        'label\ttext\nham\t"cut\nspam\ta nail of 5"\n',
    ],
)
def test_a_cut_off_quote_never_swallows_rows(refusal, read, content):
    assert "line 2" in refusal(content)
    assert len(read(content, quotes="none")) == content.count("\n") - 1


def test_a_message_that_looks_like_rows_can_be_vouched_for(pairs):
    content = 'label,text\nham,"menu:\nspam,eggs"\n'
    assert pairs(content, quotes="standard") == [("ham", "menu:\nspam,eggs")]


def test_a_long_field(pairs):
    assert pairs(f"label,text\nham,{'a' * 500_000}\n") == [("ham", "a" * 500_000)]


def test_messages_that_read_like_column_names_are_kept(pairs):
    assert pairs("ham,hello\nspam,text\nham,message\n") == [
        ("ham", "hello"),
        ("spam", "text"),
        ("ham", "message"),
    ]


@pytest.mark.parametrize(
    ("content", "advice", "options"),
    [
        ("body,comment,label\nhi,x,ham\n", "--text-column", {"text_column": "Body"}),
        ("ann,hi,ham\n", "--text-column", {"text_column": "2"}),
        ("text,label,guess\nhi,0,spam\n", "--label-column", {"label_column": "label"}),
        ("text,author\nhi,ann\n", "--label.", {"label": "Ham"}),
        ("Klasse,Inhalt\nham,hi\n", "--text-column", {"text_column": "inhalt"}),
        ("text,approved\nhi,1\n", "--spam-label 1 or", {"ham_labels": ["1"]}),
        ("0,hi\n", "--spam-label 0 or", {"spam_labels": ["true"]}),
        ("text,label\nhi,ok\n", "--ham-label", {"ham_labels": ["OK"]}),
    ],
)
def test_the_option_that_an_error_names_settles_it(refusal, pairs, content, advice, options):
    assert advice in refusal(content)
    assert pairs(content, **options) == [("ham", "hi")]


@pytest.mark.parametrize(
    ("column", "spam", "ham"),
    [
        ("label", "Junk", "Not Spam"),
        ("CLASS", "1", "0"),
        ("spam", "TRUE", "False"),
        ("Is spam?", "yes", "no"),
        ("is_ham", "0", "1"),
        ("ham", "0", "1"),
        ("anything", "spam", "non-spam"),
    ],
)
def test_spellings_of_labels(pairs, column, spam, ham):
    assert pairs(f"text,{column}\na,{spam}\nb,{ham}\n") == [("spam", "a"), ("ham", "b")]


@pytest.mark.parametrize("header", ["", "label,text\n"])
@pytest.mark.parametrize("place", [0, 2])
def test_a_misspelt_label_is_refused(refusal, header, place):
    rows = ["ham,a\n", "spam,b\n"]
    rows.insert(place, "spma,c\n")
    message = refusal(header + "".join(rows))
    assert f"line {place + 1 + bool(header)}" in message
    assert "'spma'" in message


def test_own_labels_switch_off_the_convention(refusal):
    assert "line 3: '1'" in refusal("text,label\na,2\nb,1\n", spam_labels=["2"])


def test_categories_keep_their_names(pairs, refusal):
    rows = [("Sport", "a goal"), ("1", "a vote")]
    assert pairs("topic,text\nSport,a goal\n1,a vote\n", categories=True) == rows
    assert pairs("Sport\ta goal\n1\ta vote\n", categories=True, text_column="2") == rows
    assert "--label-column" in refusal("author,text\nann,hi\n", categories=True)


def test_labels_are_not_read_unless_needed(pairs):
    assert pairs("label,text\nspma,a\n,b\n", need_labels=False) == [(None, "a"), (None, "b")]


def test_fields_ids_and_html(read, refusal):
    content = "id,who,text,label\n7,Ann,<a href=//a.example>hi</a>,ham\n"
    [message] = read(content, id_column="id", fields={"author": "who"}, html=True)
    assert (message.doc_id, message.document.text) == ("7", "hi")
    assert message.document.fields == {"author": "Ann", "url": "//a.example"}
    assert "line 3 has no id" in refusal(content + ",Bo,yo,ham\n", id_column="id")
    assert "'id', 'who'" in refusal(content, fields={"author": "author"})


@pytest.mark.parametrize(
    "options",
    [
        {"format": "xls"},
        {"quotes": "some"},
        {"delimiter": "::"},
        {"encoding": "base64"},
        {"label": "spam", "label_column": "x"},
        {"categories": True, "spam_labels": ["x"]},
    ],
)
def test_bad_options(options):
    with pytest.raises(InvalidInputError, match="--"):
        ReadOptions(**options)
