"""Starting long work, and showing how far it has got."""

from fastapi import Request, Response

from overseer.service.web.hosting import Hosting
from overseer.service.web.jobs import HOST, Work
from overseer.web.pages import page


def started(request: Request, hosting: Hosting, owner: str, place: str, work: Work) -> Response:
    job = hosting.jobs.start(owner, work)
    return page(request, "parts/job.html", at=f"{place}/{job}", report=hosting.jobs.report(job, owner))


def progress(request: Request, hosting: Hosting, owner: str, job: str) -> Response:
    report = hosting.jobs.report(job, owner)
    response = page(request, "parts/job.html", at=request.url.path, report=report)
    if report.state != "running" and owner == HOST:  # The lab's answers come below a long form.
        response.headers["HX-Reswap"] = "outerHTML show:#answer:top"
    return response
