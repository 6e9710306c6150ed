"""One run of a batch, from the names of its inputs to its report."""

from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from extrait.bulk.cluster import connect, run_on_cluster
from extrait.bulk.entries import check_fields
from extrait.bulk.folder import Report, claim_folder, is_result
from extrait.bulk.formats import check_format
from extrait.bulk.job import Job
from extrait.bulk.shards import Advance, Share, make_shards
from extrait.bulk.sources import find_sources, input_stamps
from extrait.bulk.summarizing import model_pool
from extrait.cores import usable_cores


def run_batch(
    inputs: Sequence[str],
    output: Path,
    job: Job,
    advance: Advance,
    *,
    timeout: float,
    workers: int | None = None,
    scheduler: str | None = None,
    overwrite: bool = False,
    retry_failed: bool = False,
) -> Report:
    """Do what `output` still lacks of the job, on this machine or on a scheduler's workers."""
    output = output.resolve()
    check_format(job.format)
    sources = find_sources(inputs, partial(is_result, output))
    check_fields(sources, job)
    settings = job.settings() | {"inputs": input_stamps(sources)}
    with (
        connect(scheduler) if scheduler else nullcontext() as client,
        claim_folder(output, settings, overwrite=overwrite, retry_failed=retry_failed) as folder,
    ):
        left = [source for source in sources if folder.finished_records(source.number) is None]
        if client and left:
            run_on_cluster(client, left, job, folder, timeout, advance)
        else:
            workers = workers or usable_cores()
            with model_pool(job.model, workers) as pool:
                make_shards(map(Share, left), job, folder, pool, workers, timeout, advance)
        return folder.finish(len(sources))
