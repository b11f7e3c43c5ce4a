"""Starting long work, and showing how far it has got."""

from fastapi import Request, Response

from overseer.service.web.hosting import Hosting
from overseer.service.web.jobs import Work
from overseer.web.pages import page


def started(
    request: Request,
    hosting: Hosting,
    owner: str,
    place: str,
    work: Work,
    query: str = "",
    *,
    for_a_designer: bool = False,
) -> Response:
    """The job is then looked at under `place`, with that `query`. A page says which job it was showing until now."""
    job = hosting.jobs.start(owner, work, for_a_designer=for_a_designer, replacing=request.headers.get("job-shown", ""))
    return page(request, "parts/job.html", job=job, at=f"{place}/{job}{query}", report=hosting.jobs.report(job, owner))


def progress(request: Request, hosting: Hosting, owner: str, job: str) -> Response:
    at = request.url.path + (request.url.query and f"?{request.url.query}")
    return page(request, "parts/job.html", job=job, at=at, report=hosting.jobs.report(job, owner))
