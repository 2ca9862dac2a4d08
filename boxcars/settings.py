import os
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from boxcars.data_folder import data_folder, secret_key
from boxcars.database import database_settings

_PACKAGE = Path(__file__).resolve().parent
# The wheel carries templates and static files inside this package; a checkout has them beside it.
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DATA_FOLDER = data_folder()
SECRET_KEY = os.environ.get("BOXCARS_SECRET_KEY") or secret_key(DATA_FOLDER)
DEBUG = os.environ.get("BOXCARS_DEBUG") == "1"
DATABASES = {"default": database_settings(DATA_FOLDER)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

ON_LAN = os.environ.get("BOXCARS_LAN") == "1"
PUBLIC_URL = os.environ.get("BOXCARS_PUBLIC_URL", "").rstrip("/")
ALLOWED_HOSTS = ["*"] if ON_LAN else [".localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

# Not implied by an https address: behind a tunnel, the GM may still be at http://127.0.0.1.
if os.environ.get("BOXCARS_HTTPS_ONLY") == "1":
    if not PUBLIC_URL.startswith("https://"):
        raise ImproperlyConfigured("BOXCARS_HTTPS_ONLY needs a public address that starts with https://.")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "boxcars",
    "encounters",
    "characters",
    "campaigns",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django_htmx",
    "axes",
]

MIDDLEWARE = [
    "boxcars.privacy.keep_private",
    "boxcars._public_address.answer_to_it",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaigns._isolating.IsolatingMiddleware",
    "axes.middleware.AxesMiddleware",
    "boxcars._line_breaks.plain_line_breaks",
    # Last, because it is synchronous: Django then runs all the others in the view's thread instead of hopping for each.
    "boxcars.outages.OutageMiddleware",
]

ROOT_URLCONF = "boxcars.urls"
ASGI_APPLICATION = "boxcars.asgi.application"
STATIC_URL = "/static/"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.static",
                "campaigns.templatetags.drawing",
                "campaigns.templatetags.links",
                "encounters.templatetags.stage",
                "encounters.templatetags.header",
                "encounters.templatetags._pictures",
            ],
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {"environment": "encounters.stage.templating.environment"},
    },
]

LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "sign-in"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "boxcars._lockout.counted_address"
AXES_LOCKOUT_TEMPLATE = "errors/locked_out.html"
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False

SESSION_COOKIE_NAME = "boxcars_session"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
CSRF_COOKIE_NAME = "boxcars_csrf"
CSRF_FAILURE_VIEW = "boxcars.errors.csrf_failure"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
SECURE_REFERRER_POLICY = "same-origin"  # no-referrer would break Django's CSRF check
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}
# A hundred combatants, or a sheet at its limits, have more fields than Django's default allows.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

USE_I18N = False
USE_TZ = True
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"tokenless": {"class": "boxcars.privacy.TokenlessFormatter"}},
    "filters": {"brief": {"()": "boxcars.errors._BriefRefusals"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "level": "ERROR", "formatter": "tokenless", "filters": ["brief"]}
    },
    "loggers": {"django": {"handlers": []}},  # its own handlers would print addresses whole
    "root": {"handlers": ["console"], "level": "ERROR"},
}
