"""RayJobs and the API server, for the launcher. Nothing here knows what a task is."""
