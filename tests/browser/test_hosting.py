"""The wheel, and the shipped nginx configuration with two real processes behind it."""

import shutil
import subprocess
import sys
import tempfile
import zipfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import require
from tests.browser.driver import ROOT, free_port, part, press, running, serve, upload, visit
from tests.browser.test_sharing import readouts, write_table


@pytest.fixture(scope="module")
def proxy(browser):
    """The address, and the log that says which process served each visitor."""
    nginx = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    require(nginx, "nginx is not installed")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        folder.chmod(0o755)  # nginx's workers run as another user
        site, port = (ROOT / "deploy" / "nginx.conf").read_text(), free_port()
        for shipped in ("8601", "8602"):
            own = free_port()
            stack.enter_context(serve(port=own, base="/logreg"))
            site = site.replace(f":{shipped};", f":{own};")
        site = site.replace("listen 80;", f"listen 127.0.0.1:{port};")
        site = site.replace("/var/log/nginx/logreg.log logreg;", f"{folder}/logreg.log logreg;")
        site = site.replace(
            "        add_header", "        add_header X-Process $upstream_addr;\n        add_header"
        )
        temporary = "".join(
            f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (folder / "nginx.conf").write_text(
            f"daemon off; pid {folder}/pid; events {{}} http {{ {temporary}\n{site} }}"
        )
        url = f"http://127.0.0.1:{port}/logreg/"
        stack.enter_context(
            running([nginx, "-e", "stderr", "-c", folder / "nginx.conf"], f"{url}_stcore/health")
        )
        yield url, folder / "logreg.log"


def process_of(page, url):
    page.request.get(f"{url}_stcore/health")  # the first answer sets the cookie
    return page.request.get(f"{url}_stcore/health").headers["x-process"]


def test_a_link_made_on_one_process_opens_on_the_other(proxy, new_page, tmp_path):
    url, log = proxy
    first = visit(new_page(), url)
    upload(first, write_table(tmp_path, 800))
    seen = readouts(first)
    press(first, "Share")
    first.get_by_text("Put my uploaded data in the link").click()
    link = first.locator(".st-key-link code").inner_text()
    assert link.startswith(f"{url}?s=")
    assert len(link) > 6000
    second = next(
        page for page in (new_page() for _ in range(40)) if process_of(page, url) != process_of(first, url)
    )
    assert readouts(visit(second, link)) == seen
    assert link[-40:] not in log.read_text()
    expect(part(visit(new_page(), f"{url}convexity"), "map", ".hm image")).to_be_attached()


def test_it_works_in_an_iframe_and_survives_a_reload_there(proxy, new_page, tmp_path):
    page, port = new_page(), free_port()
    (tmp_path / "index.html").write_text(
        f'<iframe src="{proxy[0]}?embed=true" width=1300 height=740></iframe>'
    )
    slide = f"http://127.0.0.1:{port}/"
    with running(
        [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", str(port)], slide, cwd=tmp_path
    ):
        page.goto(slide)
        frame = page.frame_locator("iframe")
        frame.get_by_role("button", name="Curvature").click()
        expect(part(frame, "mle", "figcaption")).to_contain_text("positive definite 100%")
        page.reload()
        expect(part(frame, "mle", "figcaption")).to_contain_text("positive definite 100%", timeout=30_000)


def test_the_wheel_runs_outside_the_checkout(new_page, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
        assert {name.split("/")[0] for name in wheel.namelist() if "dist-info" not in name} == {"logreg"}
    assert (
        "logreg-app = logreg.hosts.streamlit.launch:main"
        in next(tmp_path.glob("*/entry_points.txt")).read_text()
    )
    port = free_port()
    command = [
        sys.executable,
        "-m",
        "logreg.hosts.streamlit.launch",
        "--server.port",
        str(port),
        "--server.headless",
        "true",
    ]
    with running(command, f"http://127.0.0.1:{port}/_stcore/health", cwd=tmp_path):
        page = visit(new_page(), f"http://127.0.0.1:{port}/classes")
        expect(part(page, "recall")).to_be_visible()
        expect(page.locator("[data-testid=stSidebarNav]")).to_have_count(0)  # the packaged config applies
