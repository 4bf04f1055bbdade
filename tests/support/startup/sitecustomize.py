"""The tests start hundreds of processes, which would each collect garbage all through imports."""

import gc

gc.set_threshold(200_000)
