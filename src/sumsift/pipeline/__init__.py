"""The job file, the plan it resolves into, and running that plan."""
