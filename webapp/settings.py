"""Settings. Everything that an install may change comes from the environment; see docs/admins.md."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import django_stubs_ext
from platformdirs import user_data_path

from webapp import environment

django_stubs_ext.monkeypatch()

PACKAGE = Path(__file__).resolve().parent
IN_CHECKOUT = (PACKAGE.parent / "manage.py").exists()
ASSETS = PACKAGE.parent if IN_CHECKOUT else PACKAGE
DATA = environment.data_folder(PACKAGE.parent / "data" if IN_CHECKOUT else user_data_path("standpoints"))

DEBUG = environment.flag("STANDPOINTS_DEBUG")
LISTEN_HOST = environment.text("STANDPOINTS_HOST", "127.0.0.1")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", LISTEN_HOST, *environment.names("STANDPOINTS_ALLOWED_HOSTS")]
PRIVATE_HOSTS = [name.lower() for name in environment.names("STANDPOINTS_PRIVATE_HOSTS")]
BEHIND_HTTPS_PROXY = environment.flag("STANDPOINTS_HTTPS")
if BEHIND_HTTPS_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
    # Whether every subdomain has TLS, and whether browsers ship with that rule, is for the domain's owner to say.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "webapp.install",
    "webapp.jobs",
    "webapp.corpus",
    "webapp.importing",
    "webapp.searching",
    "webapp.stances",
    "webapp.stories",
    "webapp.curation",
    "webapp.debate",
    "webapp.desk",
    "webapp.fetching",
    "webapp.voices",
    "webapp.topics",
    "webapp.explore",
    "webapp.shelf",
    "webapp.sources",
    "webapp.labels",
    "webapp.retraining",
    "webapp.reviews",
    "webapp.operations",
    "webapp.api",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "axes",
    "webapp.accounts",
]
MIDDLEWARE = [
    "webapp.operations.health.probes",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "webapp.install.middleware.request_log",
    "webapp.install.middleware.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "webapp.accounts.middleware.ReadingAccess",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "webapp.install.failures.ExplainFailures",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "webapp.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.static",
                "django.contrib.humanize.templatetags.humanize",
                "webapp.searching.display",
            ],
        },
    }
]

DATABASES: dict[str, Any] = {"default": environment.database(DATA)}
SECRET_KEY = environment.secret_key(DATA)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

ELASTICSEARCH_URL = environment.text("ELASTICSEARCH_URL")
ELASTICSEARCH_API_KEY = environment.text("ELASTICSEARCH_API_KEY")
ELASTICSEARCH_CA_CERTS = environment.text("ELASTICSEARCH_CA_CERTS")

CELERY_BROKER_URL = environment.text("CELERY_BROKER_URL", "filesystem://localhost//")
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = {"max_retries": 1, "socket_connect_timeout": 5}
if CELERY_BROKER_URL.startswith("filesystem"):
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "data_folder_in": str(DATA / "queue"),
        "data_folder_out": str(DATA / "queue"),
        "control_folder": str(DATA / "queue-control"),
        "polling_interval": 0.1,
    }
CELERY_TASK_QUEUES = {name: {"exchange": name, "routing_key": name} for name in ("imports", "readers", "fetching")}
CELERY_TASK_DEFAULT_QUEUE = "imports"
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
POLL_MINUTES = environment.number("STANDPOINTS_POLL_MINUTES", 15)
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    "poll the feeds that are due": {
        "task": "drain",
        "args": ["fetching"],
        "schedule": 60,
        "options": {"queue": "fetching", "expires": 60},
    },
    "drop old articles": {"task": "drop_old_articles", "schedule": 1800, "options": {"expires": 1800}},
}
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_REDIRECT_STDOUTS = False
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True

AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
# By name and address together, so that a stranger cannot lock a colleague out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "webapp.accounts.middleware.client_address"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = 0.25
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_VERBOSE = False
API_CALLS_A_MINUTE = environment.number("STANDPOINTS_API_RATE", 600)
DATA_UPLOAD_MAX_MEMORY_SIZE = 20 * 2**20

LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]

TIME_ZONE = environment.text("STANDPOINTS_TIME_ZONE", "UTC")
USE_I18N = False
FORMAT_MODULE_PATH = "webapp.formats"

# Plotly's script comes from its Python package, which is found without importing it.
_plotly = find_spec("plotly")
STATIC_URL = "static/"
STATICFILES_DIRS = [ASSETS / "static", ("plotly", Path(str(_plotly and _plotly.origin)).parent / "package_data")]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 600

LOG_LEVEL = environment.choice("STANDPOINTS_LOG_LEVEL", "info", "debug", "warning", "error").upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"format": "%(asctime)s %(levelname)s [%(process)d] %(message)s", "datefmt": "%Y-%m-%dT%H:%M:%S%z"}
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "analysis": {"level": LOG_LEVEL},
        "webapp": {"level": LOG_LEVEL},
        "django": {"handlers": [], "level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
