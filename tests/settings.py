"""The real settings, kept away from the user's own data."""

import atexit
import os
import shutil
import tempfile

os.environ["KABOOT_DATA_DIR"] = tempfile.mkdtemp(prefix="kaboot-test-")
atexit.register(shutil.rmtree, os.environ["KABOOT_DATA_DIR"], ignore_errors=True)
for name in ("PUBLIC_URL", "SIGNUP", "EMAIL_URL", "ALLOWED_HOSTS", "TRUSTED_PROXIES", "SECRET_KEY"):
    os.environ.pop(f"KABOOT_{name}", None)
os.environ.pop("REDIS_URL", None)

from config.settings import *  # noqa: E402, F403

LOCAL_HOSTS = [*LOCAL_HOSTS, "testserver"]  # noqa: F405
RATE_LIMITS = False  # counts would carry over from one test to the next
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or each test client would begin by listing every static file
if DATABASES["default"]["ENGINE"].endswith("postgresql"):  # noqa: F405
    DATABASES["default"]["TEST"] = {"NAME": f"kaboot_test_{os.getpid()}"}  # noqa: F405
