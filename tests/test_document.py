"""Opening mail and HTML. No server is needed."""

import base64
import re
import subprocess
import sys
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spamsql.document import Document

seeded = settings(derandomize=True, deadline=None, max_examples=300)


def multipart(subtype: str, *parts: str) -> str:
    body = "".join(f"--cut\n{part}\n" for part in parts)
    return f"Content-Type: multipart/{subtype}; boundary=cut\n\n{body}--cut--\n"


def assert_sendable(document: Document) -> None:
    document.text.encode()
    assert len(document.fields) <= 32
    for name, value in document.fields.items():
        assert re.fullmatch(r"[a-z0-9_-]{1,32}", name)
        assert value.encode()


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("", ""),
        ("<p>one</p><p>two<br>three", "one two three"),
        ("fr<b></b>e<!-- x --><made-up>e", "free"),
        ("<style>p {}</style><script>a < b</script>seen", "seen"),
        ("&lt;caf&eacute;&gt;&nbsp;&#70;", "<café> F"),
        ('<img src="a.png" alt="cheap pills">', "cheap pills"),
        ('<meta charset="koi8-r">привет', "привет"),
        ("<html><body>in</body></html>out", "in out"),
        pytest.param("<ul>" * 5_000 + "deep", "deep", id="deep"),
    ],
)
def test_html_gives_the_text_a_reader_sees(html, text):
    assert Document.from_html(html) == Document(text)


def test_link_targets_are_kept_once_each():
    link = '<a href="https://a.example/?x=1&amp;y=2">here</a> '
    document = Document.from_html(link * 2 + "<a href>and</a> <a name=top>there</a>")
    assert document == Document("here here and there", {"url": "https://a.example"})


def test_mail_gives_subject_body_and_chosen_headers():
    document = Document.from_email(
        b"Received: from relay.example by mx.example; 1 Jan 2020\r\n"
        b"Received: from origin.example\r\n by relay.example; 1 Jan 2020\r\n"
        b"From: Ann <ann@a.example>\r\n"
        b"Subject: Lunch\r\n today\r\n"
        b"X-Spam-Status: Yes\r\n"
        b"X-Rspamd-Score: 15\r\n"
        b"\r\n"
        b"At noon?\r\n"
    )
    assert document.text == "Lunch today\nAt noon?"
    assert document.fields == {
        "subject": "Lunch today",
        "from": "Ann <ann@a.example>",
        "received": "origin.example relay.example",
        "content-type": "text/plain",
    }


@pytest.mark.parametrize(
    ("header", "subject"),
    [
        (b"=?utf-8?q?caf=C3?= =?utf-8?b?qQ==?= open", "café open"),
        ("да =?utf-8?q?caf=C3=A9?=".encode(), "да café"),
        (b"caf\xe9", "caf\ufffd"),
        (b"=?no-such?q?hello?=", "hello"),
        (b"=?utf-8?b?a?=", "=?utf-8?b?a?="),
    ],
)
def test_headers_are_decoded(header, subject):
    assert Document.from_email(b"Subject: " + header + b"\n\n").fields["subject"] == subject


@pytest.mark.parametrize(
    ("charset", "body", "text"),
    [
        ("koi8-r", "привет".encode("koi8-r"), "привет"),
        ("gb2312", "們".encode("gbk"), "們"),
        ("iso-8859-1", b"\x80 5", "€ 5"),
        ("us-ascii", b"caf\xe9", "café"),
        ("utf-8", b"a\xffb", "a\ufffdb"),
        ("no-such", "café".encode(), "café"),
        ("hex", b"cafe", "cafe"),
        ("punycode", b"cafe", "cafe"),
    ],
)
def test_bodies_are_decoded(charset, body, text):
    head = f"Content-Type: text/plain; charset={charset}\n".encode()
    assert Document.from_email(head + b"\n" + body).text == text
    encoded = head + b"Content-Transfer-Encoding: BASE64 \n\n" + base64.b64encode(body)
    assert Document.from_email(encoded).text == text
    assert Document.from_email(encoded.decode()).text == text


def test_mail_given_as_text_is_not_decoded_twice():
    raw = "Subject: да\nContent-Type: text/plain; charset=koi8-r\n\nпривет"
    assert Document.from_email(raw).text == "да\nпривет"


def test_the_last_alternative_with_a_body_is_read():
    html = 'Content-Type: text/html\n\n<a href="http://a.example">shown</a>'
    document = Document.from_email(multipart("alternative", "\ndecoy", html, "\n"))
    assert (document.text, document.fields["url"]) == ("shown", "http://a.example")


def test_attachments_give_only_name_and_type():
    document = Document.from_email(
        multipart(
            "mixed",
            "\nhello",
            "Content-Disposition: attachment; filename*=utf-8''caf%C3%A9.txt\n\nsecret",
            "Content-Type: application/zip; name=bill.zip\n\nsecret",
        )
    )
    assert document.text == "hello"
    assert document.fields == {
        "attachment": "café.txt bill.zip",
        "content-type": "text/plain application/zip",
    }


def test_a_forwarded_mail_is_read():
    raw = multipart("mixed", "\nsee", "Content-Type: message/rfc822\n\nSubject: x\n\nthis")
    assert Document.from_email(raw).text == "see\nthis"


NESTED = "".join(f"Content-Type: multipart/mixed; boundary=b{n}\n\n--b{n}\n" for n in range(1_000))
BROKEN_STARTS = {
    "no headers": "",
    "no boundary": "Content-Type: multipart/mixed\n\n",
    "unused boundary": "Content-Type: multipart/mixed; boundary=x\n\n",
    "nested parts": NESTED + "\n",
    "nested mails": "Content-Type: message/rfc822\n\n" * 1_000,
    "clashing parameters": "Content-Type: text/plain; name*=a; name*0=b\n\n",
    "endless parameter": 'Content-Type: text/plain; a="' + ";" * 1_000_000 + "\n\n",
    "endless subject": "Subject: " + "=?a?q?" * 200_000 + "\n\n",
    "many parts": "Content-Type: multipart/mixed; boundary=x\n\n" + "--x\n\na\n" * 10_000,
    "huge body": "\n" + "word\n" * 400_000,
}


@pytest.mark.parametrize("name", BROKEN_STARTS)
def test_broken_mail_is_read_promptly(name):
    started = time.process_time()
    assert Document.from_email(BROKEN_STARTS[name] + "cheap pills").text.endswith("cheap pills")
    assert time.process_time() - started < 5


def test_the_end_of_huge_html_is_read():
    assert Document.from_html("<p>word</p>" * 100_000 + "pills").text.endswith("word pills")


def test_stray_end_tags_take_linear_time():
    started = time.process_time()
    assert Document.from_html("<div>" * 200_000 + "</b>" * 200_000 + "pills").text.endswith("pills")
    assert time.process_time() - started < 5


def pieces(*known: str) -> st.SearchStrategy[str]:
    noise = st.text(st.characters(exclude_categories=()), max_size=4)
    return st.lists(st.sampled_from(known) | noise, max_size=20).map("".join)


header_values = pieces(
    *("; boundary=x", "; charset=", "; name=", "; charset*=", "; boundary*=", "; name*0*="),
    *("utf-16", "idna", "''", '"', "%ff", "=?", "?b?", "?q?", "?=", "\0", "\udcff", "\ud800"),
)
mail_parts = st.builds(
    "Subject: {}\nContent-Type: {}{}\nContent-Transfer-Encoding: {}\n\n{}\n--x\n".format,
    header_values,
    st.sampled_from(["text/plain", "text/html", "multipart/alternative", "message/rfc822", ""]),
    header_values,
    st.sampled_from(["base64", "quoted-printable", "x-uuencode", "8bit"]),
    header_values,
)


@seeded
@given(st.binary() | st.lists(mail_parts, max_size=4).map("".join))
def test_any_mail_is_read(raw):
    assert_sendable(Document.from_email(raw))


@seeded
@given(pieces("<", ">", "</", "<a href=", "<script>", "<!--", "&#", "xd800;", "\0", "\ud800"))
def test_any_html_is_read(html):
    assert_sendable(Document.from_html(html))


def test_the_openers_are_imported_only_on_use():
    code = "import sys, spamsql.document; sys.exit('lxml' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_flood_of_links_stays_within_the_limit_on_fields(spam_filter, uid):
    links = "".join(f'<a href="http://site{number}.example/">x</a>' for number in range(20_000))
    for document in (
        Document.from_html(links),
        Document.from_email(f"Content-Type: text/html\n\n{links}"),
    ):
        assert spam_filter.learn(uid, document, "spam") == "learned"
