import asyncio
from collections.abc import AsyncIterator
from functools import partial
from typing import BinaryIO

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.core.handlers.asgi import ASGIRequest
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from campaigns._once import key_for
from campaigns._seniority import is_senior
from campaigns.access import gm_only, signed_in
from campaigns.audience import Audience
from campaigns.models import Campaign
from encounters.archive import jobs, removal
from encounters.archive.container import MEGABYTE, SUFFIX
from encounters.archive.exporting import Report, export_campaign
from encounters.archive.forms import DeleteForm, ImportForm
from encounters.archive.importing import import_campaign
from encounters.archive.jobs import Job, Phase, State


@require_POST
@gm_only
def export(request: HttpRequest, audience: Audience) -> HttpResponse:
    campaign = audience.campaign
    try:
        job = Job.new(_exports_of(campaign))
    except OSError as error:
        messages.error(request, jobs.storage_trouble(error))
        return redirect("campaign-edit", campaign.id)
    job.start(partial(_export, job, campaign.id))
    state = job.state
    is_ready = state.phase is Phase.DONE and not state.message
    return redirect("export-download" if is_ready else "export-progress", campaign.id, job.key)


@gm_only
def export_progress(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    state = _job(_exports_of(audience.campaign), key).state
    if request.headers.get("HX-Request"):
        return _progress(request, state)
    return render(request, "archive/export.html", {"audience": audience, "state": state, "key": key})


@gm_only
def download(request: HttpRequest, audience: Audience, key: str) -> HttpResponseBase:
    job = _job(_exports_of(audience.campaign), key)
    if job.state.phase is not Phase.DONE:
        return redirect("export-progress", audience.campaign.id, key)
    name = f"{slugify(audience.campaign.name, allow_unicode=True)[:60] or 'campaign'}-{timezone.now():%Y-%m-%d}{SUFFIX}"
    file = job.archive.open("rb")
    response = FileResponse(file, as_attachment=True, filename=name, content_type="application/octet-stream")
    if isinstance(request, ASGIRequest):  # there, Django reads an ordinary file into memory whole
        response.streaming_content = _chunks(file)
    return response


@signed_in
def upload(request: HttpRequest, user: User) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        archive = form.cleaned_data["archive"]
        key = key_for(request, archive.name, archive.size)
        try:
            job = _received(archive, user, key)
        except FileExistsError:  # the form was sent twice
            return redirect("import-progress", key)
        except OSError as error:
            form.add_error("archive", jobs.storage_trouble(error))
        else:
            job.start(partial(_import, job, user))
            return redirect("import-progress", job.key)
    return render(request, "archive/import.html", {"form": form})


@signed_in
def import_progress(request: HttpRequest, user: User, key: str) -> HttpResponse:
    state = _job(_imports_by(user), key).state
    if request.headers.get("HX-Request"):
        return _progress(request, state)
    if state.phase is not Phase.DONE:
        return render(request, "archive/import.html", {"form": ImportForm(), "state": state})
    mine = Campaign.objects.filter(gms=user, ready=True)
    campaign = get_object_or_404(mine, id=state.campaign_id)
    news = f"{campaign.name} is imported. Players need new invite links."
    if mine.filter(name=campaign.name).count() > 1:
        news += " You have another campaign of this name: rename either in its Settings."
    messages.success(request, news)
    return redirect(campaign)


@gm_only
def delete(request: HttpRequest, audience: Audience) -> HttpResponse:
    campaign = audience.campaign
    assert isinstance(request.user, User)
    if not is_senior(campaign, request.user):
        raise PermissionDenied("A co-GM can't delete a campaign. You can leave it from its players page.")
    form = DeleteForm(campaign, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "archive/delete.html", {"audience": audience, "form": form})
    removal.condemn(campaign, audience.name)
    jobs.discard_all(_exports_of(campaign))
    jobs.in_background(removal.clear_away)
    messages.success(request, f"{campaign.name} is deleted.")
    return redirect("home")


def _export(job: Job, campaign_id: int, report: Report) -> State:
    try:
        return State(Phase.DONE, message=export_campaign(campaign_id, job.archive, report))
    except Campaign.DoesNotExist:
        return State(Phase.FAILED, message="The campaign has been deleted.")


def _import(job: Job, owner: User, report: Report) -> State:
    try:
        return State(Phase.DONE, campaign_id=import_campaign(job.archive, owner, report).id)
    finally:
        job.archive.unlink(missing_ok=True)


def _received(upload: UploadedFile, user: User, key: str) -> Job:
    job = Job.new(_imports_by(user), key)
    with job.archive.open("wb") as file:
        file.writelines(upload.chunks())
    return job


async def _chunks(file: BinaryIO) -> AsyncIterator[bytes]:
    while chunk := await asyncio.to_thread(file.read, MEGABYTE):
        yield chunk


def _progress(request: HttpRequest, state: State) -> HttpResponse:
    if state.phase is Phase.WORKING:
        return render(request, "archive/progress.html", {"state": state})
    return HttpResponseClientRefresh()


def _job(purpose: str, key: str) -> Job:
    job = Job.find(purpose, key)
    if job is None:
        raise Http404
    return job


def _exports_of(campaign: Campaign) -> str:
    return f"export-of-{campaign.id}"


def _imports_by(user: User) -> str:
    return f"import-by-{user.id}"
