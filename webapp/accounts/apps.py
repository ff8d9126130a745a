from django.apps import AppConfig, apps
from django.db.models.signals import m2m_changed, post_migrate


class AccountsConfig(AppConfig):
    name = "webapp.accounts"

    def ready(self) -> None:
        from django.contrib.auth.models import User

        from webapp.accounts import roles

        # Django makes each app's permissions as it sends this, so wait for the last app's.
        post_migrate.connect(roles.create_groups, [app for app in apps.get_app_configs() if app.models_module][-1])
        m2m_changed.connect(roles.follow_admin_group, User.groups.through)
