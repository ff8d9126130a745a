from django.contrib.auth import views
from django.urls import path

from webapp.accounts.first_admin import create_first_admin

urlpatterns = [
    path("sign-in", views.LoginView.as_view(template_name="accounts/sign_in.html"), name="sign-in"),
    path(
        "password",
        views.PasswordChangeView.as_view(template_name="accounts/password.html", success_url="/"),
        name="password",
    ),
    path("sign-out", views.LogoutView.as_view(), name="sign-out"),
    path("setup/<str:token>", create_first_admin, name="first-admin"),
]
