"""What the tokeniser sees. Spellings are a stored format, and the same on every server."""

import json
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spamsql import Document, Feature
from tests.reference.disguises import ACCENTED, STYLED, unstyle
from tests.reference.features import features
from tests.support.sql import Sql


@pytest.fixture(scope="module")
def spellings(database_url):
    with Sql(database_url) as sql:
        yield lambda text, fields=None: {
            row[2] for row in sql.call("ShowFeatures", text, fields and json.dumps(fields))
        }


@pytest.fixture
def words(spam_filter):
    return lambda text: [it.text for it in spam_filter.features(text) if it.kind == "word"]


def test_the_stored_spellings(spellings):
    assert spellings("Claim $25 now", {"Author": "Deals4U"}) == {
        *("claim", "$", "25", "now", "S:clai", "P:claim $", "P:$ 00", "P:00 now"),
        *("F:author:deals4u", "A:claim", "Z:now", "B:", "L:3", "M:7", "D:1"),
    }


@pytest.mark.parametrize(
    ("address", "network"), [("203.0.113.9", "203.0.113"), ("2001:db8:7::9", "2001:db8:7")]
)
def test_an_ip_address_counts_whole_and_by_its_network(spellings, address, network):
    found = spellings("", {"ip": address.upper()}) - spellings("")
    assert found == {f"F:ip:{address}", f"F:ip:{network}"}


def test_long_and_repeated_links_hide_no_later_one(words):
    links = [f"https://track.example/{n}/{'x' * 600}" for n in range(50)] + ["http://evil.example"]
    page = Document.from_html("".join(f'<a href="{link}"></a>' for link in links))
    assert "evil.example" in words(page)


def test_features_are_shown_in_readable_words(spam_filter):
    shown = spam_filter.features(Document("Claim it", {"author": "deals"}))
    assert {
        Feature("pair", "claim it"),
        Feature("stem", "clai…"),
        Feature("field", "author:deals"),
        Feature("length", "7 to 14 characters"),
    } <= set(shown)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Größe año Tiếng", "große ano tieng"),
        ("Всё и ВСЕ", "всё и все"),
        ("ΟΔΟΣ οδος δώρο", "οδοσ δωρο"),
        ("اربح جائزة، الآن", "اربح جائزة ، الآن"),
        ("मुफ़्त इनाम जीतें।", "मुफ़्त इनाम जीतें ।"),
        ("免费iphone", "免 费 iphone"),
        ("がか", "が か"),
        ("ฟรีเงิน", "ฟ รี เ งิ น"),
        ("😀💰 £9.50", "😀 💰 £ 9 . 50"),
        ("see HTTPS://www.Shop.example/a?b=1 ok", "see http : shop.example ok"),
        ("http://bank.example@evil.example/login", "http : evil.example"),
        *((f"http://evil.example{end}@bank.example", "http : evil.example") for end in "/?#\\"),
        ("http://a.example\nbob@b.example", "http : a.example bob @ b.example"),
        ("awww.so cute, atwww.a.example", "awww . so cute , at http : a.example"),
        ("write to bob@mail.example.", "write to bob @ mail.example ."),
        ("a\0b\tc\u00a0d\u3000e", "a b c d e"),
    ],
)
def test_words_in_any_script(words, text, expected):
    assert words(text) == expected.split()


@pytest.mark.parametrize(
    ("disguised", "plain"),
    [
        *((word, "free") for word in ("FREE", "ＦＲＥＥ", "𝐟𝐫𝐞𝐞", "𝒻𝓇ℯℯ", "ⓕⓡⓔⓔ", "🅵🆁🅴🅴", "ꜰʀᴇᴇ")),
        ("f\u200br\u200de\u00ade\ufeff", "free"),
        ("f\u0336r\u0336e\u0301e\u20e3", "free"),
        ("ｆ\u200b𝐫е\u0336е", "free"),
        ("frée", "free"),
        ("mоney", "money"),
        ("mοney", "money"),
        ("РАУРАL", "paypal"),
        ("кyпить", "купить"),
        ("зapaбoтoк", "заработок"),
        ("сeкс", "секс"),
        ("δώρo", "δώρο"),
        ("𝟏𝟎𝟎％", "100%"),
    ],
)
def test_a_disguise_has_the_features_of_the_plain_word(spellings, disguised, plain):
    assert spellings(f"get {disguised} now") == spellings(f"get {plain} now")


@pytest.mark.parametrize("text", ["Café ÑANDÚ tiếng Việt", "δώρο ΐ", "Йод, всё ЁЖ мой"])
def test_decomposed_text_has_the_features_of_composed(spellings, text):
    assert spellings(unicodedata.normalize("NFD", text)) == spellings(text)


def test_every_styled_character_becomes_what_unicode_says_it_is(spellings):
    every = "".join(map(chr, range(0x20000)))
    styled = [
        it
        for it in STYLED.findall(every) + ACCENTED.findall(every)
        if unicodedata.category(it) != "Cn"
    ]
    for start in range(0, len(styled), 14):
        text = " ".join(styled[start : start + 14])
        assert spellings(text) == spellings(unstyle(text))


PIECES = [
    *"aZ09 .,-@:/\\\"'%_$<\n\t\0\x7f\x85éßяЁоуλοΣ免がฟิاًहि😀ｆ＂𝐟ℯ①\u200b\u0336\ufe0f\u2028\uffff",
    *("http://", "www.", "a.b", "free", "купить", "S:", '","', "$1", "\\1", " " * 9, "word " * 45),
    *("x" * 70, "filler text " * 120, "y" * 9000),
]
texts = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@settings(max_examples=250)
@given(
    texts,
    st.dictionaries(
        st.sampled_from(["url", "author", "ip"]), texts.filter(lambda it: len(it) < 20000)
    ),
)
def test_any_text_has_the_features_of_the_reference(spellings, text, fields):
    assert spellings(text, fields or None) == features(text, fields).every


@settings(max_examples=100)
@given(st.text(st.characters(), max_size=300))
def test_random_unicode_gets_an_answer(spam_filter, text):
    assert Feature("bias", "any message") in spam_filter.features(text)


@pytest.mark.parametrize(
    "unit", ["a", "word ", "😀", "a\u0336", "mо ", "𝐚𝐛𝐜", "www.", "@", " ", "\0", "免"], ids=ascii
)
def test_an_endless_text_has_few_features(spellings, unit):
    assert 4 <= len(spellings(unit * 300_000)) < 50


def test_a_field_may_be_a_number_or_null(spellings):
    found = spellings("", {"age": 42, "email": None, "note": "null"})
    assert {it for it in found if it.startswith("F:")} == {"F:age:42", "F:note:null"}
