import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spamsql.schema import routines
from spamsql.schema.macros import expand, parse, strip_comments

MACROS = parse("""
-- A comment that's here to be dropped.
CREATE MACRO $limit AS 10;
CREATE MACRO $same(x) AS :x;
CREATE MACRO $pair(a, ab) AS (:ab, :a, ':a');
CREATE MACRO $capped(x) AS LEAST(:x, $limit);
CREATE MACRO $block(name, work) AS :name: BEGIN :work; END;
CREATE MACRO $endless(x) AS 1 + $endless(:x);
""")

strings = st.text("$:,()-;'\\ \nalimt").map(
    lambda text: "'" + text.replace("\\", "\\\\").replace("'", "''") + "'"
)
expressions = st.recursive(
    strings | st.sampled_from(["1", "v_x", "a--1"]),
    lambda inner: st.lists(inner, max_size=3).map(lambda parts: f"F({', '.join(parts)})"),
)


@pytest.mark.parametrize(
    ("source", "expanded"),
    [
        ("$limit + $limit", "10 + 10"),
        ("$pair(F(1, 2), 'x, )')", "('x, )', F(1, 2), ':a')"),
        ("$capped($capped(1))", "LEAST(LEAST(1, 10), 10)"),
        ("$block(outer, SET a = 1, b = 2)", "outer: BEGIN SET a = 1, b = 2; END"),
        ("'$limit', '\\'$limit', '$[*]'", "'$limit', '\\'$limit', '$[*]'"),
    ],
)
def test_expansion(source, expanded):
    assert expand(source, MACROS) == expanded


@pytest.mark.parametrize("source", ["$unknown", "$pair(1)", "$same", "$same(F(1)", "$endless(1)"])
def test_a_wrong_use_is_quoted(source):
    with pytest.raises(ValueError, match=re.escape(source)):
        expand(f"SELECT {source}", MACROS)


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("CREATE MACRO $a AS 1", "not a macro definition"),
        ("CREATE MACRO $a AS 1;\nCREATE MACRO $a AS 2;", "twice"),
    ],
)
def test_a_wrong_definition_is_refused(source, complaint):
    with pytest.raises(ValueError, match=complaint):
        parse(source)


@given(expressions, expressions)
def test_arguments_arrive_unchanged(first, second):
    assert expand(f"$pair($same({first}), {second})", MACROS) == f"({second}, {first}, ':a')"


@given(expressions)
def test_comments_go_and_strings_stay(expression):
    source = f"-- it's $unknown\nDO {expression}; -- (\n\n--\nDO 2;"
    assert strip_comments(source) == f"DO {expression};\nDO 2;"


def test_each_file_holds_the_routine_of_its_name_once():
    shipped = routines.shipped()
    assert len({routine.name.lower() for routine in shipped}) == len(shipped)
    for routine in shipped:
        assert routine.create.startswith(f"CREATE PROCEDURE {routine.name}(")
        assert routine.checksum in routine.create
        assert ";;" not in routine.create  # The script's delimiter.
