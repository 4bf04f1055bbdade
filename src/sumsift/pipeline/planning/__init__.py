"""Each section of a job file, and the tasks that it resolves into."""
