"""What `prune` and `doctor` return, and the examinations that `doctor` makes."""
