"""The command `logreg-app`. Its options go to `streamlit run`."""

import os
import sys
from pathlib import Path


def main() -> None:
    from streamlit.web import cli

    package = Path(__file__).parent
    site = package / "site" if (package / "site").is_dir() else package.parent  # a wheel, or a checkout
    # An option on the command line outranks these.
    os.environ.setdefault("STREAMLIT_SERVER_ADDRESS", "localhost")
    os.environ.setdefault("STREAMLIT_SERVER_FILE_WATCHER_TYPE", "none")
    cli.main(["run", str(site / "app.py"), *sys.argv[1:]], prog_name="logreg-app")


if __name__ == "__main__":
    main()
