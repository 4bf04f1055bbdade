"""`inspect` and `select`: commands that run in this process, with no job file and no store."""
