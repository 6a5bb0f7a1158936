"""Auditing a collection with one task for each ending, which builds its tables once."""

import json
from collections import defaultdict
from typing import Any, Unpack

from .. import _native
from .._call import Call, Threads, calling
from .._endgames import study_reports
from .._findings import Findings
from .._inputs import Input, Inputs, Sources, many
from .._keywords import checked
from .._options import AuditOptions, auditing
from .._report import Reports
from ..results import StudyReport
from ._workers import Scheduler, connect


@checked
def audit_all(
    studies: Sources,
    *,
    scheduler: Scheduler,
    threads: Threads = 1,
    variant: str | None = None,
    strict: bool = False,
    **options: Unpack[AuditOptions],
) -> Reports[StudyReport]:
    """What `assay.audit_all` would give, in the same order.

    The client reads the studies, so the workers need not see their files. A worker
    keeps its tables in `assay.options.tables` if that is set, and else in its own cache.
    """
    inputs, chosen = many(studies, variant, strict), auditing(options)
    with connect(scheduler, threads) as workers, calling() as call:
        split, errors, warnings = _native.split_studies(call, inputs)
        groups: dict[tuple[str, str], dict[int, Input]] = defaultdict(dict)
        for index, study, _ in map(json.loads, split):
            (name, *start), pgn = study["place"], study["pgn"].encode()
            group = groups[study["variant"], study["ending"] or ""]
            group[index] = Input(name, data=pgn, start=tuple(start))
        # The largest endings take longest, and should not be left till last.
        order = sorted(groups, key=lambda it: (len(it[1]), it[1].count("P")))[::-1]
        futures = [
            workers.submit(
                _audit,
                list(groups[key]),
                Inputs(list(groups[key].values()), key[0], strict),
                chosen,
            )
            for key in order
        ]
        audits: dict[int, str] = {}
        for done, bad in workers.gather(futures, call, "Auditing endings"):
            audits |= done
            errors += bad
    places = {item.name: place for place, item in enumerate(inputs.items)}
    errors.sort(key=lambda error: (places.get(error.source or "", 0), error.index or 0))
    found: Findings = ([audits[index] for index in sorted(audits)], errors, warnings)
    return study_reports(found, chosen)


def _audit(
    call: Call, indices: list[int], inputs: Inputs, chosen: dict[str, Any]
) -> tuple[dict[int, str], list[Any]]:
    """The results by their places in the whole collection, and the errors."""
    results, errors, _ = _native.audit(call, inputs, chosen)
    audits = {}
    for place, report, extra in map(json.loads, results):
        index = indices[place - 1]
        audits[index] = json.dumps([index, report, extra])
    return audits, errors
