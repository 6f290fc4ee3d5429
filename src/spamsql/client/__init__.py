"""`SpamFilter` and `AsyncSpamFilter`. Each module adds the calls for one job."""
