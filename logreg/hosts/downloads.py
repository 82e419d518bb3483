"""Fetches pinned packages for the browser, with the machine's own npm and pip and their settings."""

import base64
import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path


class BuildError(Exception):
    """Its message says what to do."""


@dataclass(frozen=True)
class NpmPackage:
    name: str
    version: str
    sha512: str  # in base64, as `npm view NAME dist.integrity` gives it


KATEX = NpmPackage(
    "katex",
    "0.19.9",
    "/AcbAURTmz/OL8JuwnwiinEIfUmOPcqsouXQU+dEhy47GG9a3nZCDNK7Zr+FWhvoKu7KDGjmlkbZhrZFsoHQ9Q==",
)
MARKDOWN_IT = NpmPackage(
    "markdown-it",
    "15.2.2",
    "pGN/uzpFJntXypDJ9SCeQaeDqppePXLyoXEjLWG1d0M5HEkMWCXyAG41SDoWZN80alIzb7HnbURo4ixRWiV32A==",
)
PYODIDE = NpmPackage(
    "pyodide",
    "314.0.8",
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ==",
)
SOURCE_SANS = NpmPackage(
    "@fontsource-variable/source-sans-3",
    "5.3.2",
    "G1t3yt64PlbNXspYNxXe3chh/cv6K1gTOmV36MCaDkmfTyNOaUB7Aqhs/ceUlOxIDvn1rOpwV2eViE/ke+F+Gw==",
)
# The Python and the platform of `PYODIDE`, and the SHA-256 of each wheel for them.
_WHEEL_TAGS = ("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32")
WHEELS = {
    "charset-normalizer==3.5.3": "2e7fbd98443f28a5ed8004f0b058edcc4720a3d344adf007c0b7f1adbff2f59f",
    "numpy==2.6.0": "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    "python-calamine==0.12.0": "5ecb19e9637f41008c670023bf54615478f03dc78a356f096ed91fca21ddb603",
}


def program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise BuildError(
        f"{name} was not found. Building the site needs Node.js, which includes npm: "
        "install it from https://nodejs.org or with your package manager."
    )


def run(task: str, *command: str | Path, folder: Path) -> None:
    finished = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if finished.returncode:
        raise BuildError(f"Could not {task}:\n{finished.stderr.strip()[-3000:]}")


def fetch_npm(package: NpmPackage, target: Path) -> Path:
    """Unpack the package as the folder `target`. None of its scripts runs."""
    wanted = f"{package.name}@{package.version}"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run(f"download {wanted}", program("npm"), "pack", "--prefer-offline", wanted, folder=folder)
        archive = next(folder.glob("*.tgz"))
        if hashlib.sha512(archive.read_bytes()).digest() != base64.b64decode(package.sha512):
            raise BuildError(f"The download of {wanted} does not match its pinned checksum.")
        with tarfile.open(archive) as files:
            # Its contents are known by the checksum. `filter=` itself is missing before Python 3.11.4.
            files.extraction_filter = lambda member, path: member
            files.extractall(folder)
        return Path(shutil.move(folder / "package", target))


def fetch_wheels(target: Path) -> None:
    """Unpack all of `WHEELS` into the folder `target`."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        pins = (f"{wheel} --hash=sha256:{digest}\n" for wheel, digest in WHEELS.items())
        (folder / "pins.txt").write_text("".join(pins))
        options = ("--no-deps", "--only-binary", ":all:", *_WHEEL_TAGS, "--requirement", "pins.txt")
        run("download the wheels with pip", sys.executable, "-m", "pip", "download", *options, folder=folder)
        for wheel in folder.glob("*.whl"):
            with zipfile.ZipFile(wheel) as files:
                files.extractall(target)
