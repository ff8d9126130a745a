import secrets

from django.db import models


def new_token() -> str:
    return secrets.token_hex(24)


class Install(models.Model):
    """The one row of facts and choices that hold for the whole install, on every host."""

    open_to_everyone = models.BooleanField(
        default=False, help_text="Let people on other machines read without signing in."
    )
    name = models.CharField(max_length=48, default=new_token, editable=False)
    secret_key = models.CharField(max_length=48, default=new_token, editable=False)
    first_admin_token = models.CharField(max_length=48, default=new_token, editable=False)
    started = models.BooleanField(default=False, editable=False)
    index_location = models.TextField(blank=True, editable=False, help_text="An index anywhere else is out of date.")

    class Meta:
        verbose_name = verbose_name_plural = "site access"

    def __str__(self) -> str:
        return "Open to everyone" if self.open_to_everyone else "Readers on other machines must sign in"

    @classmethod
    def get(cls) -> "Install":
        return cls.objects.get_or_create(pk=1)[0]
