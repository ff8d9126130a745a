"""Django's own pages for accounts, without the two widgets that screen readers cannot use."""

from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin, UserAdmin
from django.contrib.auth.models import Group, User

admin.site.unregister([Group, User])
admin.site.register(Group, GroupAdmin, filter_horizontal=())
admin.site.register(User, UserAdmin, filter_horizontal=(), readonly_fields=("last_login", "date_joined"))
