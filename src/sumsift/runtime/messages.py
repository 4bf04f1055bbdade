"""Messages from workers to the driver, while the driver waits for them to finish."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import ray
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

T = TypeVar("T")

_POLL_SECONDS = 0.3


class _Mailbox:
    def __init__(self) -> None:
        self._messages: list[Any] = []

    def put(self, message: Any) -> None:
        self._messages.append(message)

    def take(self) -> list[Any]:
        messages, self._messages = self._messages, []
        return messages


@contextmanager
def relay(receive: Callable[[T], None]) -> Iterator[Callable[[T], None]]:
    """A function that any worker can call to have `receive` called here, in order."""
    # On the driver's node, so that losing a worker's node does not lose the mailbox.
    here = NodeAffinitySchedulingStrategy(ray.get_runtime_context().get_node_id(), soft=False)
    mailbox = ray.remote(num_cpus=0, scheduling_strategy=here)(_Mailbox).remote()
    closed = threading.Event()

    def deliver() -> None:
        last_round = False
        while not last_round:
            last_round = closed.wait(_POLL_SECONDS)
            for message in ray.get(mailbox.take.remote()):
                receive(message)

    def send(message: T) -> None:
        ray.get(mailbox.put.remote(message))

    courier = threading.Thread(target=deliver, daemon=True)
    courier.start()
    try:
        yield send
    finally:
        closed.set()
        courier.join()
        ray.kill(mailbox)
