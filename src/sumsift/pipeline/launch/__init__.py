"""Running a plan on Kubernetes, as a RayJob for each batch of its tasks."""
