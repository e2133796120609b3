"""Set up `.venv` if it is out of date, then run Kaboot or its tests in it.

`./run` starts this; on Windows, `py bootstrap.py` does. It uses the standard library alone, and
talks only on standard error so that a command's own output can be piped.
"""

import hashlib
import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def succeeds(*command: object, quiet: bool = False) -> bool:
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        return subprocess.call([str(part) for part in command], stdout=output, stderr=output) == 0
    except OSError:
        return False


def install(*what: object) -> bool:
    """uv is several times quicker. Where it cannot be had, or cannot connect, pip does the job."""
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    uv = (PYTHON, "-m", "uv", "pip", "install", "--quiet", "--python", PYTHON)
    if sys.dont_write_bytecode:
        # uv leaves compiling to the first start, and here no start would keep the result.
        os.environ.setdefault("UV_COMPILE_BYTECODE", "1")
    has_uv = succeeds(PYTHON, "-m", "uv", "--version", quiet=True)
    has_uv = has_uv or succeeds(*pip, "uv", quiet=True)
    return (has_uv and succeeds(*uv, *what, quiet=True)) or succeeds(*pip, *what)


def set_up(group: str) -> None:
    pins = ROOT / "requirements" / f"{group}.txt"
    sources = pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    fingerprint = hashlib.sha256(sources).hexdigest()
    stamp = VENV / f"{group}.installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == fingerprint:
        return
    print("Setting Kaboot up in .venv. This happens once.", file=sys.stderr)
    usable = succeeds(PYTHON, "-m", "pip", "--version", quiet=True)
    if not usable and not succeeds(sys.executable, "-m", "venv", VENV):
        sys.exit("Could not make .venv. On Debian or Ubuntu, install the package python3-venv.")
    if not install("-r", pins, "-e", ROOT):
        sys.exit(
            "Could not install what Kaboot needs. Check the internet connection and try again."
        )
    stamp.write_text(fingerprint)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Kaboot needs Python 3.11 or newer. Get it from https://www.python.org/downloads/")
    if sysconfig.get_platform() == "win-arm64":
        sys.exit(
            "Some of Kaboot's libraries are not built for Python on ARM. Install the 64-bit (x64) "
            "Python from https://www.python.org/downloads/, which Windows on ARM also runs, and "
            "start Kaboot with that."
        )
    if arguments[:1] == ["test"]:
        set_up("dev")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", *arguments[1:]]
    else:
        set_up("base")
        command = [str(PYTHON.with_name("kaboot")), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows cannot replace a process. Ctrl-C reaches the child too, so just wait for it.
    child = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return child.wait()


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
