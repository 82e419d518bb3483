"""Sets up `.venv` beside this file, then runs a task in it. It needs only Python 3.11 or later.

python run.py [Streamlit options]     the app
python run.py site [FOLDER]           the static site, by default in dist/site; it needs npm
python run.py test [pytest options]   the tests
python run.py lint                    ruff and mypy
python run.py bench [names]           the benchmarks
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 - this is the message for older versions
    sys.exit("logreg needs Python 3.11 or later.")

import tomllib

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Each task installs the optional dependencies of the same name, and then runs these modules.
TASKS = {
    "app": [["logreg.hosts.streamlit.launch"]],
    "site": [["logreg.hosts.site.build"]],
    "test": [["pytest"]],
    "lint": [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]],
    "bench": [["benchmarks"]],
}


def install(task: str) -> None:
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["optional-dependencies"]
    wanted = "\n".join([(ROOT / "requirements.txt").read_text("utf-8"), *extras.get(task, [])])
    stamp = VENV / f"installed-{task}.txt"
    if stamp.exists() and stamp.read_text("utf-8") == wanted:
        return
    print("Installing packages into .venv; this happens once.", flush=True)
    if not any(VENV.glob("installed-*.txt")):
        venv.create(VENV, with_pip=True)
    run("pip", "install", "--quiet", "-r", "requirements.txt", *extras.get(task, []))
    stamp.write_text(wanted, "utf-8")


def run(*arguments: str) -> None:
    if status := subprocess.call([PYTHON, "-m", *arguments], cwd=ROOT):
        sys.exit(status)


def main(arguments: list[str]) -> None:
    task = arguments.pop(0) if arguments and arguments[0] in TASKS else "app"
    if task == "site" and not any(argument.startswith("-") for argument in arguments):
        # Tasks run in this file's folder, and the user means their own.
        arguments = [str(Path(folder).resolve()) for folder in arguments or [str(ROOT / "dist/site")]]
    install(task)
    for command in TASKS[task]:
        run(*command, *arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
