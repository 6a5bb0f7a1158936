"""Running native work as Dask's tasks."""

import dataclasses
import sys
import uuid
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from queue import Empty, SimpleQueue
from typing import Any, TypeAlias

import distributed
from distributed import Client, Future, Reschedule, get_worker

from .. import _native
from .._call import Call, Options, Step, options, tells_costs
from ..errors import ClusterError

Scheduler: TypeAlias = str | Client
Ended: TypeAlias = "SimpleQueue[Future[Any]]"

_TICK_SECONDS = 1.0


class Workers:
    """The tasks of one call."""

    def __init__(self, client: Client, threads: int) -> None:
        self.client = client
        self.options = dataclasses.replace(options, threads=threads)
        self.futures: weakref.WeakSet[Future[Any]] = weakref.WeakSet()

    def submit(self, work: Callable[..., Any], *args: object) -> "Future[Any]":
        """Has a worker call `work` with a `Call` and `args`."""
        key = f"assay_{work.__name__.strip('_')}-{uuid.uuid4().hex}"
        task = (_native.VERSION, self.options, work, *args)
        future: Future[Any] = self.client.submit(_run, *task, key=key)
        self.futures.add(future)
        return future

    def gather(self, futures: "list[Future[Any]]", call: Call, task: str) -> list[Any]:
        """The results in order, with progress. The first failure ends the wait."""
        ended: Ended = SimpleQueue()
        for future in futures:
            future.add_done_callback(ended.put)
        for done in range(len(futures)):
            self.wait(ended, call, (task, done, len(futures)))
        return list(self.client.gather(futures))

    def wait(self, ended: Ended, call: Call, step: Step) -> "Future[Any]":
        """The next task to end, unless it failed. Meanwhile `step` is shown."""
        shown = step
        while True:
            call.tick([], shown)
            try:
                future = ended.get(timeout=_TICK_SECONDS)
            except Empty:
                shown = step if self.slots() else ("Waiting for workers", *step[1:])
                continue
            if future.status != "finished":
                future.result()
            return future

    def slots(self) -> int:
        """How many tasks can run at once, as the cluster is now."""
        return int(sum(self.client.nthreads().values()))


@contextmanager
def connect(scheduler: Scheduler, threads: int) -> Iterator[Workers]:
    """On leaving, whatever still runs is stopped. A client that was given stays open."""
    is_own = isinstance(scheduler, str)
    client = Client(scheduler, set_as_default=False) if is_own else scheduler
    assert isinstance(client, Client)
    workers = Workers(client, threads)
    try:
        yield workers
    finally:
        if client.status == "running":
            client.cancel(list(workers.futures))
        if is_own:
            client.close()


def _run(version: str, chosen: Options, work: Callable[..., Any], *args: object) -> Any:
    worker = get_worker()
    if version != _native.VERSION:
        raise ClusterError(
            f"the worker {worker.address} has Assay {_native.VERSION}, "
            f"and the client has {version}"
        )
    key = worker.get_current_task()

    def tick(notes: list[str], step: Step | None) -> None:
        for note in notes if tells_costs(chosen) else ():
            distributed.print(note, file=sys.stderr)
        # Dask cannot stop a thread; it only marks the task that nobody wants any more.
        task = worker.state.tasks.get(key)
        if task is not None and task.state == "cancelled":
            raise Reschedule

    return work(Call.of(chosen, tick), *args)
