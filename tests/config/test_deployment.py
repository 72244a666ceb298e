"""The manual's recipes, the image and the Compose file are safe as they are written."""

import json
import os
import re
import shlex
import socket
import subprocess
import sys

import psycopg
import pytest
import requests
import yaml

from config import environment
from tests.kit.backends import postgres_programs, system_program
from tests.kit.docs import code_blocks, replaced
from tests.kit.forwarder import self_signed
from tests.kit.processes import Process, free_port, wait_until
from tests.kit.service import CHECKOUT, Service, clean_environment, running_service

COMPOSE = (CHECKOUT / "docker-compose.yml").read_text()
SERVICES = yaml.safe_load(COMPOSE)["services"]
RECIPES = [line for block in code_blocks("operations.md", "sh") for line in block.splitlines()]
HTTPS = {"BLACKLADY_PUBLIC_URL": "https://hearts.example"}


def settings_with(variables, *names):
    """In a process of its own, whose routes are those of a container."""
    script = (
        "import json; from config import environment as e; e.gateways = lambda: ['172.18.0.1']\n"
        f"from config import settings; print(json.dumps([getattr(settings, n) for n in {names}]))"
    )
    command, env = [sys.executable, "-c", script], clean_environment() | variables
    return json.loads(subprocess.check_output(command, env=env, cwd=CHECKOUT))


@pytest.mark.embedded
@pytest.mark.parametrize(("asked", "preload"), [("subdomains", False), ("preload", True)])
def test_hsts_binds_other_hosts_when_asked(asked, preload):
    names = "SECURE_HSTS_INCLUDE_SUBDOMAINS", "SECURE_HSTS_PRELOAD"
    assert settings_with(HTTPS | {"BLACKLADY_HSTS": asked}, *names) == [True, preload]


@pytest.mark.embedded
def test_the_image_trusts_a_proxy_on_its_host_and_only_with_https():
    image = dict(re.findall(r"(BLACKLADY_\w+)=(\S+)", (CHECKOUT / "Dockerfile").read_text()))
    assert settings_with(image | HTTPS, "TRUSTED_PROXIES") == [["127.0.0.1", "::1", "172.18.0.1"]]
    assert settings_with(image, "TRUSTED_PROXIES") == [[]]
    assert f"VOLUME {image['BLACKLADY_DATA_DIR']}\n" in (CHECKOUT / "Dockerfile").read_text()


def test_the_gateway_is_read_from_the_routes(tmp_path, monkeypatch):
    gateway = int.from_bytes(socket.inet_aton("172.18.0.1"), sys.byteorder)
    (tmp_path / "route").write_text(
        "Iface\tDestination\tGateway\tFlags\n"
        f"eth0\t00000000\t{gateway:08X}\t0003\neth0\t000012AC\t00000000\t0001\n"
    )
    monkeypatch.setattr(environment, "_ROUTES", tmp_path / "route")
    assert environment.gateways() == ["172.18.0.1"]


def test_compose_rotates_every_log_and_gives_way_to_the_env_file():
    assert all(service["logging"]["options"]["max-size"] for service in SERVICES.values())
    for name, value in SERVICES["web"]["environment"].items():
        assert value.startswith(f"${{{name}:")


def test_compose_lets_only_the_web_server_be_reached_from_outside():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["web"]
    assert all(service.get("network_mode") != "host" for service in SERVICES.values())


def test_the_env_recipe_is_private_and_never_overwrites(tmp_path):
    [recipe] = [line for line in RECIPES if "> .env" in line]
    assert recipe in COMPOSE
    subprocess.run(recipe, shell=True, cwd=tmp_path, check=True, umask=0)
    first = (tmp_path / ".env").read_text()
    assert re.fullmatch(r"SECRET_KEY=\w{64}\nPOSTGRES_PASSWORD=\w{32}\n", first)
    assert subprocess.run(recipe, shell=True, cwd=tmp_path).returncode != 0
    assert (tmp_path / ".env").read_text() == first
    assert (tmp_path / ".env").stat().st_mode & 0o777 == 0o600
    assert all(line.startswith("(umask 077; set -C;") for line in RECIPES if "pg_dump" in line)


@pytest.mark.production
def test_compose_takes_an_old_volume_away_from_the_superuser(tmp_path, backends):
    Service(tmp_path, backends).migrate()  # The tables are the superuser's, as 1.1.0 left them.
    program, *arguments = shlex.split(SERVICES["database-role"]["command"])
    source, target, _ = SERVICES["database-role"]["volumes"][0].split(":")
    command = [postgres_programs() / program, *(source if a == target else a for a in arguments)]
    env = os.environ | {"PGPORT": str(backends.postgres.port), "PGDATABASE": "postgres"}
    for password in ("first", "it's changed"):
        env["POSTGRES_PASSWORD"] = password
        subprocess.run(command, env=env, cwd=CHECKOUT, check=True)

    [role] = re.findall(r"postgres://(\w+):", SERVICES["web"]["environment"]["DATABASE_URL"])
    url = backends.postgres.url.replace("blacklady@", f"{role}@")
    service = Service(tmp_path, backends, DATABASE_URL=url)
    service.run("migrate", "coach", "zero")
    service.run("migrate")
    with psycopg.connect(backends.postgres.url) as superuser:
        can_sign_in = "SELECT rolname, rolsuper FROM pg_authid WHERE rolpassword IS NOT NULL"
        assert superuser.execute(can_sign_in).fetchall() == [(role, False)]
        owners = "SELECT DISTINCT relowner::regrole::text FROM pg_class WHERE relnamespace = 2200"
        assert superuser.execute(owners).fetchall() == [(role,)]


def nginx(folder, certificate, *, http_port, https_port, upstream):
    """The manual's recipe, inside a main file that logs the rest, as a distribution's does."""
    [recipe] = code_blocks("operations.md", "nginx")
    here = {
        "listen 80": f"listen 127.0.0.1:{http_port}",
        "listen 443": f"listen 127.0.0.1:{https_port}",
        "/etc/ssl/hearts.example/fullchain.pem": str(certificate),
        "/etc/ssl/hearts.example/privkey.pem": str(certificate),
        "/var/log/nginx": str(folder),
        "http://127.0.0.1:8000": upstream,
    }
    kinds = ("client_body", "proxy", "fastcgi", "scgi", "uwsgi")
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log error.log info; events {}\n"
        f"http {{ access_log access.log; {''.join(f'{kind}_temp_path tmp;' for kind in kinds)}\n"
        f"{replaced(recipe, here)} }}"
    )
    command = [system_program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    return Process(command, folder / "output.log", (folder / "nginx.pid").exists)


@pytest.mark.embedded
def test_the_nginx_recipe(tmp_path):
    (folder := tmp_path / "nginx").mkdir()
    (certificate, _), plain, secure = self_signed(folder, "127.0.0.1"), free_port(), free_port()
    public = f"https://127.0.0.1:{secure}"

    def get(url):
        options = {"verify": certificate, "allow_redirects": False, "timeout": 60}
        return requests.get(url, headers={"Referer": f"{public}/join/SESAME"}, **options)

    with running_service(tmp_path, BLACKLADY_PUBLIC_URL=public) as service:
        proxy = nginx(folder, certificate, http_port=plain, https_port=secure, upstream=service.url)
        try:
            proxy.start()
            answer = get(f"{public}/join/SESAME")
            assert answer.status_code == 200
            assert answer.headers["Strict-Transport-Security"] == "max-age=31536000"
            redirect = get(f"http://127.0.0.1:{plain}/join/SESAME")
            assert redirect.headers["Location"] == f"{public}/join/SESAME"
            curl = [system_program("curl"), "--cacert", certificate, "-sw", " %{http_version}"]
            assert subprocess.check_output([*curl, f"{public}/readyz"]) == b'{"status":"ok"} 2'

            service.web.kill()
            assert get(f"{public}/api/v1/invites/SESAME?code=SESAME").status_code == 502
            wait_until(lambda: " 502 " in (folder / "blacklady.log").read_text(), "the log")
        finally:
            proxy.stop()
    assert not [log.name for log in folder.glob("*.log") if "SESAME" in log.read_text()]
