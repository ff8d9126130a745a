import secrets

from django.db import models


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Install(models.Model):
    """The one row of choices that hold for the whole install."""

    open_to_everyone = models.BooleanField(
        default=False, help_text="Let people on other machines read without signing in."
    )
    first_admin_token = models.CharField(max_length=40, default=new_token, editable=False)
    started = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = "site access"

    def __str__(self) -> str:
        return "Open to everyone" if self.open_to_everyone else "Readers on other machines must sign in"

    @classmethod
    def get(cls) -> "Install":
        return cls.objects.get_or_create(pk=1)[0]
