import secrets
from hashlib import sha256

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models


class Token(models.Model):
    """Only a token's hash is kept. Deleting the row revokes it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    made = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.user}: {self.name}"

    @classmethod
    def issue(cls, user: User, name: str) -> str:
        secret = secrets.token_urlsafe(32)
        cls.objects.create(user=user, name=name, digest=sha256(secret.encode()).hexdigest())
        return secret

    @classmethod
    def owner_of(cls, secret: str) -> User | None:
        return User.objects.filter(tokens__digest=sha256(secret.encode()).hexdigest(), is_active=True).first()
