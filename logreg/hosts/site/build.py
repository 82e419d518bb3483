"""The command `logreg-site FOLDER`."""

import argparse
import hashlib
import shutil
import sys
import tempfile
from pathlib import Path

from logreg.data import real
from logreg.hosts import downloads
from logreg.hosts.downloads import BuildError
from logreg.hosts.site import documents, notices
from logreg.installed import PACKAGE, SCRIPTS, WEB, package_file

_ASSETS = Path(__file__).parent / "assets"
_MARK = ".logreg-site"  # lists what a build wrote, which is all that the next one deletes
_NPM = {
    "pyodide": downloads.PYODIDE,
    "katex": downloads.KATEX,
    "markdown-it": downloads.MARKDOWN_IT,
    "font": downloads.SOURCE_SANS,
}
# Some servers do not know that .mjs is JavaScript, and browsers then refuse it.
_VENDORED = {
    "pyodide/pyodide.mjs": "python/pyodide.js",
    "pyodide/pyodide.asm.mjs": "python/pyodide.asm.js",
    "pyodide/pyodide.asm.wasm": "python/pyodide.asm.wasm",
    "pyodide/pyodide-lock.json": "python/pyodide-lock.json",
    "output/python_stdlib.zip": "python/python_stdlib.zip",
    "output/packages.zip": "python/packages.zip",
    "output/extras.zip": "vendor/extras.zip",
    "katex/dist/katex.min.js": "vendor/katex.min.js",
    "katex/dist/katex.min.css": "vendor/katex.min.css",
    "markdown-it/dist/browser/markdown-it.umd.min.js": "vendor/markdown-it.min.js",
    "font/wght.css": "vendor/source-sans.css",
    "font/wght-italic.css": "vendor/source-sans-italic.css",
}
# More than half of NumPy's download. The app has random numbers of its own.
UNUSED = (
    "tests",
    "*_tests.*",
    "f2py",
    "fft",
    "random",
    "testing",
    "include",
    "lapack_lite.*",
    "*.a",
    "*.pyi",
    "*.pxd",
)


def build(folder: Path) -> None:
    _check_target(folder)
    downloads.program("npm")
    node = downloads.program("node")
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        print("Fetching Pyodide, NumPy and KaTeX…", flush=True)
        for short_name, package in _NPM.items():
            downloads.fetch_npm(package, work / short_name)
        downloads.fetch_wheels(work / "wheels")
        _gather_packages(work / "wheels", work / "packages")
        print("Computing each page's opening view…", flush=True)
        (work / "output").mkdir()
        downloads.run("run the app under Pyodide", node, _ASSETS / "prepare.mjs", folder=work)
        site = work / "site"
        assets = _gather_assets(work, site)
        documents.write(site, assets)
        (site / notices.FILE).write_text(notices.text(work, _NPM), "utf-8")
        replace_build(folder, site)


def _check_target(folder: Path) -> None:
    if folder.exists() and not (folder / _MARK).exists() and (folder.is_file() or any(folder.iterdir())):
        raise BuildError(f"{folder} is neither empty nor an earlier build of the site. Name a new folder.")


def _gather_packages(wheels: Path, packages: Path) -> None:
    """All that Python imports or reads in the browser, laid out as if installed."""
    shutil.copytree(wheels, packages, ignore=shutil.ignore_patterns("*.dist-info", *UNUSED))
    ignore = shutil.ignore_patterns("__pycache__", ".*", "assets", "notebook", "streamlit")
    shutil.copytree(PACKAGE, packages / "logreg", ignore=ignore)
    shutil.copytree(SCRIPTS / "pages", packages / "logreg/site/pages", ignore=ignore, dirs_exist_ok=True)
    for package, name, *_ in real.FILES.values():
        _copy(package_file(package, name), packages / package / name)
        (packages / f"{package}.dist-info").mkdir()  # by which `package_file` finds it
        (packages / f"{package}.dist-info/METADATA").write_text(f"Name: {package}\n")


def _gather_assets(work: Path, site: Path) -> Path:
    """The folder is named by its contents, so that no cache can mix the files of two builds."""
    assets = site / "assets"
    shutil.copytree(WEB, assets / "web")
    shutil.copytree(_ASSETS, assets / "host", ignore=shutil.ignore_patterns("*.mjs", "*.html"))
    shutil.copytree(work / "output/views", assets / "views")
    shutil.copytree(work / "font/files", assets / "vendor/files")
    for font in (work / "katex/dist/fonts").glob("*.woff2"):
        _copy(font, assets / "vendor/fonts" / font.name)
    for source, target in _VENDORED.items():
        _copy(work / source, assets / target)
    _copy(package_file("plotly", "package_data/plotly.min.js"), assets / "vendor/plotly.min.js")
    digest = hashlib.sha256(
        b"".join(path.read_bytes() for path in sorted(assets.rglob("*")) if path.is_file())
    )
    return assets.rename(site / f"assets-{digest.hexdigest()[:12]}")


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def replace_build(folder: Path, site: Path) -> None:
    """Whatever else has been put into an earlier build, such as a CNAME file, stays."""
    earlier = (folder / _MARK).read_text("utf-8").splitlines() if (folder / _MARK).exists() else []
    for path in list(folder.rglob("*")):
        if path.relative_to(folder).as_posix() in earlier:
            path.unlink()
    for path in sorted({parent for name in earlier for parent in Path(name).parents[:-1]}, reverse=True):
        if (folder / path).is_dir() and not any((folder / path).iterdir()):
            (folder / path).rmdir()
    written = sorted(path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file())
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _MARK).write_text("\n".join(written), "utf-8")
    for name in written:
        _copy(site / name, folder / name)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="logreg-site", description="Build logreg as a folder of static files."
    )
    parser.add_argument("folder", type=Path, help="a new folder, an empty one, or an earlier build")
    folder = parser.parse_args().folder
    try:
        build(folder)
    except (BuildError, OSError) as error:
        sys.exit(f"logreg-site: {error}")
    print(f'Done. To look at it: python -m http.server --bind 127.0.0.1 --directory "{folder}"')


if __name__ == "__main__":
    main()
