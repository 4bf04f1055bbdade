"""`ray.init`, without its hold on SIGTERM."""

import signal
import threading
from typing import Any


def start_ray(**options: Any) -> None:
    import ray

    ours = signal.getsignal(signal.SIGTERM)
    try:
        ray.init(**options)
    finally:
        if callable(ours) and threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGTERM, ours)
