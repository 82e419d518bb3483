"""The wheel, caching, and the shipped nginx configuration with two real processes behind it."""

import shutil
import subprocess
import sys
import tempfile
import zipfile
from contextlib import ExitStack, contextmanager
from importlib.metadata import distributions
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.startup import line_to
from tests.browser.conftest import require
from tests.browser.driver import (
    ROOT,
    consenting_link,
    count,
    free_port,
    go_to,
    launch_with_profile,
    link_to,
    part,
    running,
    serve,
    serve_files,
    upload,
    visit,
)
from tests.browser.test_sharing import readouts, write_table


@contextmanager
def nginx_before(ports):
    """The shipped configuration on other ports. Gives the app's address, and the folder of all logs."""
    nginx = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    require(nginx, "nginx is not installed")
    with tempfile.TemporaryDirectory() as name:
        folder, port = Path(name), free_port()
        folder.chmod(0o755)  # nginx's workers run as another user
        site = (ROOT / "deploy" / "nginx.conf").read_text().replace("/var/log/nginx", name)
        for shipped, own in ports.items():
            site = site.replace(f":{shipped};", f":{own};")
        site = site.replace("listen 80;", f"listen 127.0.0.1:{port}; location = /up {{ return 200; }}")
        site = site.replace("        add_header", "add_header X-Process $upstream_addr; add_header")
        temporary = "".join(
            f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (folder / "nginx.conf").write_text(
            f"daemon off; pid {folder}/pid; events {{}} http {{ {temporary}\n{site} }}"
        )
        command = [nginx, "-e", folder / "main.log", "-c", folder / "nginx.conf"]
        with running(command, f"http://127.0.0.1:{port}/up"):
            yield f"http://127.0.0.1:{port}/logreg/", folder


@pytest.fixture(scope="module")
def proxy(browser):
    ports = {"8601": free_port(), "8602": free_port()}
    with ExitStack() as stack:
        for port in ports.values():
            stack.enter_context(serve(port=port, base="/logreg"))
        url, folder = stack.enter_context(nginx_before(ports))
        yield url, folder / "logreg.log"


def process_of(page, url):
    page.request.get(f"{url}_stcore/health")  # the first answer sets the cookie
    return page.request.get(f"{url}_stcore/health").headers["x-process"]


def test_a_link_made_on_one_process_opens_on_the_other(proxy, new_page, tmp_path):
    url, log = proxy
    first = visit(new_page(), url)
    upload(first, write_table(tmp_path, 800))
    seen = readouts(first)
    link = consenting_link(first)
    assert link.startswith(f"{url}?s=")
    assert len(link) > 6000
    second = next(
        page for page in (new_page() for _ in range(40)) if process_of(page, url) != process_of(first, url)
    )
    assert readouts(visit(second, link)) == seen
    assert link[-40:] not in log.read_text()
    go_to(second, "sigmoid")
    assert second.url == f"{url}sigmoid"
    go_to(visit(second, f"{url}answer"), "lab")
    assert readouts(second) == seen


def test_no_log_records_a_scene_even_when_the_app_is_down(new_page):
    with nginx_before({"8601": free_port(), "8602": free_port()}) as (url, folder):
        link, browser = link_to(url), new_page().request
        assert browser.get(link, headers={"Referer": link}).status == 502
        # nginx logs a request after it has answered, but before its one worker takes the next.
        assert browser.get(urljoin(url, "/up")).ok
        logs = "".join(log.read_text() for log in folder.glob("*.log"))
    assert " 502 " in logs
    assert link[-40:] not in logs


@pytest.mark.hosts("streamlit", "site")
def test_a_second_visit_downloads_no_large_file(playwright, url, tmp_path):
    with line_to(url, None) as (relay, sizes), launch_with_profile(playwright, tmp_path) as context:
        address, totals = relay + urlsplit(url).path.lstrip("/"), []
        for _ in range(2):
            visit(context.new_page(), address).close()
            totals.append(sum(sizes) - sum(totals))
    assert totals[0] > 2e6
    assert totals[1] < 1e6  # Plotly alone is 1.4 MB, gzipped


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A folder outside the checkout, with the wheel unpacked in it."""
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder)
        assert {name.split("/")[0] for name in wheel.namelist() if "dist-info" not in name} == {"logreg"}
    return folder


def command_of(installed, name):
    """What pip makes of the wheel's entry point."""
    entry = next(distributions(path=[str(installed)])).entry_points[name]
    return [sys.executable, "-c", f"import {entry.module}; {entry.module}.{entry.attr}()"]


def test_the_wheel_runs_outside_the_checkout(new_page, installed):
    port = free_port()
    command = [*command_of(installed, "logreg-app"), f"--server.port={port}", "--server.headless=true"]
    with running(command, f"http://127.0.0.1:{port}/_stcore/health", cwd=installed):
        page = visit(new_page(), f"http://127.0.0.1:{port}/classes")
        expect(part(page, "page_classes", ".panel")).to_be_visible()
        expect(page.locator("[data-testid=stSidebarNav]")).to_have_count(0)  # the packaged config applies


def test_the_wheel_builds_the_site(new_page, installed):
    require(shutil.which("npm"), "npm is not installed")
    subprocess.run([*command_of(installed, "logreg-site"), "built"], cwd=installed, check=True)
    with serve_files(installed / "built") as url:
        page = visit(new_page(), link_to(url, {"data.source": "penguins"}))
        assert count(page) == 151 + 68  # Adélie and Chinstrap
