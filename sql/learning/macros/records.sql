-- The rows `w` that still hold a recorded document's counts, each with its `repeats` there.
-- Pruning starts a new generation. A row of a later one than the document was pruned and then
-- learned again, so all that it holds came from other documents. The index is forced, because
-- a scan, which a small table invites, would wait for other users' rows.
CREATE MACRO $rows_of_document(uid, category, list, generation) AS
  $counted_words(:list) AS counted
  STRAIGHT_JOIN words AS w FORCE INDEX (PRIMARY)
    ON w.uid = :uid AND w.word = counted.word AND w.category = :category
   AND w.generation <= :generation;

-- An empty id is most likely a variable that was never set, and each would replace the last.
CREATE MACRO $check_doc_id(doc_id) AS
  $limit_bytes(:doc_id, 'doc_id', $max_id_bytes);
  $refuse_if(:doc_id = '', $bad_argument, 'doc_id must not be blank; NULL means no id');
