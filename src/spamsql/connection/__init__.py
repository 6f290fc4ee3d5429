"""Gets one CALL to the server and its rows back: pools, retries, and errors in our own terms."""
