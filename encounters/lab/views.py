"""The odds lab. It reads nothing but its address, so it needs no sign-in and every answer can be shared."""

import csv
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import public
from campaigns.cells import as_text
from encounters.lab.charts import FRAME, draw
from encounters.lab.forms import FORMS, QuestionForm
from encounters.lab.numbers import shown
from encounters.lab.turns import TURNS, Busy
from rulebook.distribution import TooManyDice
from rulebook.lab.answers import Question, Report
from rulebook.refusal import Refusal

FIRST_QUESTION = f"ask=fight&{FORMS['fight'].example}"
FORMATS = ("html", "json", "csv")


@public
@require_safe
def lab(request: HttpRequest) -> HttpResponse:
    wanted = request.GET.get("format") or "html"
    query = request.GET or QueryDict(FIRST_QUESTION)
    form_type = FORMS.get(query.get("ask", ""))
    form = form_type(query, label_suffix="") if form_type else None
    try:
        if wanted not in FORMATS:
            raise Refusal(f"format: choose one of {', '.join(FORMATS)}.")
        question = _question(form)
        with TURNS.take():
            if wanted == "json":
                return JsonResponse(question.facts())
            report = question.report()
    except (Refusal, TooManyDice, Busy) as problem:
        status = 429 if isinstance(problem, Busy) else 400
        if wanted == "html":
            return _page(request, query, form, {"error": _with_label(str(problem), form)}, status)
        return JsonResponse({"error": str(problem)}, status=status)
    return _csv(report, query["ask"]) if wanted == "csv" else _page(request, query, form, _answer(report))


def _question(form: QuestionForm | None) -> Question:
    if form is None:
        raise Refusal(f"ask: choose one of {', '.join(FORMS)}.")
    if not form.is_valid():
        causes = (f"{form[name].label} ({name}): {errors[0]}" for name, errors in form.errors.items())
        raise Refusal(" ".join(causes))
    return form.question()


def _with_label(error: str, form: QuestionForm | None) -> str:
    """The rulebook names a parameter as the address does, and the page has other words for it."""
    name, _, reason = error.partition(": ")
    return f"{form[name].label} ({name}): {reason}" if form is not None and name in form.fields else error


def _answer(report: Report) -> dict[str, Any]:
    columns = [
        (column.name, [(figure.label, shown(figure.value, figure.unit)) for figure in column.figures])
        for column in report.columns
    ]
    return {"report": report, "columns": columns, "drawings": [draw(chart) for chart in report.charts]}


def _page(
    request: HttpRequest, query: QueryDict, form: QuestionForm | None, answer: dict[str, Any], status: int = 200
) -> HttpResponse:
    tabs = [{"ask": ask, "game": each.game, "label": each.tab, "example": each.example} for ask, each in FORMS.items()]
    context = {"tabs": tabs, "ask": query.get("ask"), "query": query, "form": form, "frame": FRAME, **answer}
    if form is not None:
        context |= {"rule_fields": form._rule_fields, "has_a_rule": form._has_a_rule}
    return render(request, "lab/lab.html", context, status=status)


def _csv(report: Report, ask: object) -> HttpResponse:
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="odds-{ask}.csv"'
    rows: list[tuple[str | float, ...]] = [("table", "series", "axis", "step", "value")]
    for column in report.columns:
        rows += [(figure.label, column.name, "", "", figure.value) for figure in column.figures]
    for chart in report.charts:
        for series in chart.series:
            points = zip(chart.steps, series.values, strict=True)
            rows += [(chart.title, series.name, chart.axis, step, value) for step, value in points]
    csv.writer(response).writerows([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return response
