"""Readers, editors and admins, as Django groups."""

from collections.abc import Callable
from typing import Any, cast

from django.contrib.auth.decorators import login_required, permission_required
from django.contrib.auth.models import Group, Permission, User
from django.http import HttpRequest

View = Callable[..., Any]
READERS, EDITORS, ADMINS = "Readers", "Editors", "Admins"


def create_groups(**_: Any) -> None:
    everything = Permission.objects.all()
    for name, rights in (
        (READERS, []),
        (EDITORS, everything.filter(codename__in=["curate", "add_article", "add_label"])),
        (ADMINS, everything),
    ):
        Group.objects.get_or_create(name=name)[0].permissions.add(*rights)


def follow_admin_group(instance: User | Group, action: str, pk_set: set[int] | None, **_: Any) -> None:
    """Joining the admins opens Django's admin, and leaving them closes it."""
    if action not in ("post_add", "post_remove") or not pk_set:
        return
    users, groups = ({instance.pk}, pk_set) if isinstance(instance, User) else (pk_set, {instance.pk})
    if Group.objects.filter(pk__in=groups, name=ADMINS).exists():
        User.objects.filter(pk__in=users, is_superuser=False).update(is_staff=action == "post_add")


def signed_in(request: HttpRequest) -> User:
    """The user of a view that requires one."""
    return cast(User, request.user)


def needs(permission: str) -> Callable[[View], View]:
    """A stranger is asked to sign in; someone signed in without the right is told so."""
    return lambda view: login_required(permission_required(permission, raise_exception=True)(view))


adds_articles = needs("corpus.add_article")
