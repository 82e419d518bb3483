"""The command `logreg-app`. Its options go to `streamlit run`."""

import os
import sys

from logreg.installed import SCRIPTS


def main() -> None:
    from streamlit.web import cli

    # An option on the command line outranks these.
    os.environ.setdefault("STREAMLIT_SERVER_ADDRESS", "localhost")
    os.environ.setdefault("STREAMLIT_SERVER_FILE_WATCHER_TYPE", "none")
    cli.main(["run", str(SCRIPTS / "app.py"), *sys.argv[1:]], prog_name="logreg-app")


if __name__ == "__main__":
    main()
