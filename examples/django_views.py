"""Django views that give each signed-in user a filter of their own.

Run `spamsql migrate` on the project's database, and include `urlpatterns` in its URLs.
"""

from django.contrib.auth.decorators import login_required
from django.db import connection, transaction
from django.http import HttpRequest, JsonResponse
from django.urls import path
from django.views.decorators.http import require_POST

from spamsql import InvalidInputError, SpamFilter

# `connection` stands for the current thread's, so calls join whatever transaction it has open.
spam_filter = SpamFilter(connection)


@require_POST
@login_required
def check(request: HttpRequest) -> JsonResponse:
    result = spam_filter.check(request.user.pk, request.POST.get("text", ""))
    return JsonResponse({"verdict": result.verdict, "probability": result.probability})


@require_POST
@login_required
@transaction.atomic  # Save your own models here too: they commit with the learning.
def report(request: HttpRequest, message_id: int) -> JsonResponse:
    text, label = request.POST.get("text", ""), request.POST.get("label", "")
    try:
        outcome = spam_filter.learn(request.user.pk, text, label, doc_id=message_id)
    except InvalidInputError as error:
        return JsonResponse({"error": str(error)}, status=400)
    return JsonResponse({"outcome": outcome})


urlpatterns = [path("check", check), path("messages/<int:message_id>/report", report)]
