"""The real settings, kept away from the user's own data."""

import atexit
import os
import shutil
import tempfile

os.environ["KABOOT_DATA_DIR"] = tempfile.mkdtemp(prefix="kaboot-test-")
atexit.register(shutil.rmtree, os.environ["KABOOT_DATA_DIR"], ignore_errors=True)
for name in ("KABOOT_PUBLIC_URL", "KABOOT_SIGNUP", "KABOOT_EMAIL_URL", "REDIS_URL"):
    os.environ.pop(name, None)

from config.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if DATABASES["default"]["ENGINE"].endswith("postgresql"):  # noqa: F405
    DATABASES["default"]["TEST"] = {"NAME": f"kaboot_test_{os.getpid()}"}  # noqa: F405
