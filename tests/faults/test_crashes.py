from benchmarks.crashes import Writer, crash
from spamsql.local import PrivateServer


def test_a_killed_server_keeps_what_it_acknowledged(tmp_path):
    writers, faults = crash(PrivateServer(tmp_path), kills=2)
    assert faults == []
    assert all(writer.acknowledged for writer in writers)


def test_the_audit_sees_a_lost_or_partial_document(database_url, spam_filter, sql, uid):
    writer = Writer(uid, 1, True, acknowledged={0})
    assert len(writer.faults(database_url)) == 3
    spam_filter.learn(uid, "alphaa everywhere middlea zulua", "ham", 0)
    assert writer.faults(database_url) == []
    sql.query("UPDATE words SET ham = 0 WHERE uid = %s AND word = 'zulua'", uid)
    assert writer.faults(database_url) == [f"user {uid}: wrong word counts"]
