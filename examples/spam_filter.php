<?php
// Checks or learns the text on standard input, with nothing but PDO and CALL.
//
//   export DB_DSN='mysql:host=127.0.0.1;dbname=spam' DB_USER=app DB_PASSWORD=...
//   echo 'Win a FREE phone!' | php spam_filter.php USER spam comment-42
//   echo 'free phones here' | php spam_filter.php USER

if ($argc < 2) {
    fwrite(STDERR, "usage: php spam_filter.php USER [spam|ham [DOC_ID]] < text\n");
    exit(2);
}
[, $user, $label, $docId] = array_pad($argv, 4, null);
$text = stream_get_contents(STDIN);

try {
    // Without the character set, the server would take the text for latin1.
    $pdo = new PDO(getenv('DB_DSN') . ';charset=utf8mb4', getenv('DB_USER'), getenv('DB_PASSWORD'));

    if ($label !== null) {
        $pdo->prepare('CALL LearnText(?, ?, ?, ?)')->execute([$user, $docId, $text, $label]);
    } else {
        $call = $pdo->prepare('CALL CheckText(?, ?)');
        $call->execute([$user, $text]);
        echo json_encode($call->fetch(PDO::FETCH_ASSOC)), "\n";
        $call->closeCursor();  // A CALL ends with a status, which must be read before the next.
    }
} catch (PDOException $error) {
    // Only the message: older versions of PHP put the password in the trace.
    fwrite(STDERR, $error->getMessage() . "\n");
    exit(1);
}
