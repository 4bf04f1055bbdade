"""The kinds of task. Each imports its heavy libraries only when it runs, so planning is quick."""
