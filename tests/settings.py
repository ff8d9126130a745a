"""The product's settings, with a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["STANDPOINTS_DATA"] = tempfile.mkdtemp(prefix="standpoints-tests-")
atexit.register(shutil.rmtree, os.environ["STANDPOINTS_DATA"], ignore_errors=True)

from webapp.settings import *  # noqa: F403
from webapp.settings import DATA, DATABASES

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in an install: threads and locks behave differently in memory.
    DATABASES["default"]["TEST"] = {"NAME": DATA / "test.sqlite3"}
