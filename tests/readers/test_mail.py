import gzip
import mailbox

import pytest

from spamsql.errors import FileFormatError
from spamsql.readers import ReadOptions, open_source, read_messages

ONE = b"From: ann@a.example\nSubject: One\n\nHello\n\nFrom here on, all is well.\n"
TWO = b"From: bo@b.example\nSubject: Two\nContent-Type: text/plain; charset=latin1\n\nCaf\xe9\n"
TEXTS = ["One\nHello From here on, all is well.", "Two\nCafé"]
SPAM = ReadOptions(label="spam")


def fill(box):
    box.add(ONE)
    box.add(TWO)
    box.close()


def test_a_mail_has_one_id_in_every_container(tmp_path, read):
    fill(mailbox.mbox(tmp_path / "box"))
    in_mbox = list(read_messages(tmp_path / "box", SPAM))
    assert [m.document.text for m in in_mbox] == TEXTS
    assert in_mbox[0].origin.endswith("box line 1")
    ids = [m.doc_id for m in in_mbox]

    fill(mailbox.Maildir(tmp_path / "dir"))
    assert sorted(m.doc_id for m in read_messages(tmp_path / "dir", SPAM)) == sorted(ids)
    packed = gzip.compress((tmp_path / "box").read_bytes().replace(b"\n", b"\r\n"))
    assert [m.doc_id for m in read(packed, "box.gz", label="spam")] == ids
    seen = b"Status: RO\nX-Mozilla-Status: 0001\nX-UID: 7\n" + ONE
    assert [m.doc_id for m in read(seen, "no-extension", label="ham")] == ids[:1]


def test_an_unescaped_from_does_not_split_a_mail(pairs):
    content = b"From ann Mon Jan  1 10:00:00 2024\n" + ONE
    assert pairs(content, "in.mbox", label="ham") == [("ham", TEXTS[0])]


def test_a_maildir_leaves_out_other_mailboxes_and_unfinished_mail(tmp_path):
    box = mailbox.Maildir(tmp_path / "dir")
    box.add(ONE)
    box.add_folder("Junk").add(TWO)
    (tmp_path / "dir/tmp/half").write_bytes(TWO)
    assert [m.document.text for m in read_messages(tmp_path / "dir", SPAM)] == TEXTS[:1]


def test_subfolders_give_labels(tmp_path):
    files = {"ham/2024/a.EML": ONE, "Spam/0001": TWO, "README": b"Sorted mail", ".hidden": ONE}
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    (tmp_path / "ham/loop").symlink_to(tmp_path)
    with open_source(tmp_path) as source:
        assert [(m.label, m.document.text) for m in source] == [
            ("spam", TEXTS[1]),
            ("ham", TEXTS[0]),
        ]
        assert (source.position, source.size, source.skipped) == (3, 3, 1)


def test_a_folder_needs_mail_and_labels(tmp_path):
    (tmp_path / "a.csv").write_text("label,text\n")
    with pytest.raises(FileFormatError, match="looks like mail"):
        list(read_messages(tmp_path, SPAM))
    (tmp_path / "a.eml").write_bytes(ONE)
    with pytest.raises(FileFormatError, match="--label spam"):
        list(read_messages(tmp_path))


def test_refusals(refusal):
    assert "--label spam" in refusal(ONE, "in.eml")
    assert "--format eml" in refusal(ONE, "in.mbox", label="ham")
    assert "no column 'id'" in refusal(ONE, "in.eml", label="ham", id_column="id")
