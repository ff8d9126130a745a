"""The one-time link that creates the first admin."""

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from webapp.install.models import Install, new_token


def first_admin_path() -> str | None:
    if User.objects.filter(is_superuser=True).exists():
        return None
    return reverse("first-admin", args=[Install.get().first_admin_token])


@login_not_required
@transaction.atomic
def create_first_admin(request: HttpRequest, token: str) -> HttpResponse:
    install = Install.objects.select_for_update().get(pk=Install.get().pk)
    if not first_admin_path() or not constant_time_compare(token, install.first_admin_token):
        raise Http404
    form: UserCreationForm[User] = UserCreationForm(request.POST or None, label_suffix="")
    if not form.is_valid():
        return render(request, "accounts/first_admin.html", {"form": form})
    form.instance.is_staff = form.instance.is_superuser = True
    login(request, form.save(), backend="django.contrib.auth.backends.ModelBackend")
    install.first_admin_token = new_token()
    install.save()
    return redirect("sources")
