"""Where files that are not modules lie."""

from importlib.metadata import distribution
from pathlib import Path

PACKAGE = Path(__file__).parent
WEB = PACKAGE / "web"
# The folder of app.py and pages/: inside a wheel, or at the top of a clone.
SCRIPTS = PACKAGE / "site" if (PACKAGE / "site").is_dir() else PACKAGE.parent


def package_file(package: str, name: str) -> Path:
    """A file of another package, found without importing it, which could pull in pandas."""
    return Path(str(distribution(package).locate_file(f"{package}/{name}")))
