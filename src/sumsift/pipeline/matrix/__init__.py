"""From papers, wherever they lie, to a matrix: in one call, or as a job."""
