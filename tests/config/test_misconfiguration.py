"""A mistake in setting the service up is named, in a line."""

import re
import secrets
import socket
from pathlib import Path

import pytest
from django.core import checks
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from config import environment, variables
from config.database.readiness import require_migrated
from tests.kit.docs import page
from tests.kit.processes import free_port
from tests.kit.service import CHECKOUT, Service


def production(**more):
    """Settings whose database and Redis are ports of this machine where nothing listens."""
    return {
        "DATABASE_URL": f"postgres://blacklady:sesame@127.0.0.1:{free_port()}/blacklady",
        "REDIS_URL": f"redis://127.0.0.1:{free_port()}/0",
        "SECRET_KEY": secrets.token_urlsafe(50),
    } | more


def refusal(service, *arguments):
    done = service.run(*arguments, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    return done.stderr


def test_check_deploy_is_clean(tmp_path):
    service = Service(
        tmp_path,
        **production(BLACKLADY_PUBLIC_URL="https://hearts.example", BLACKLADY_RATE_LIMITS=""),
    )
    assert "no issues (2 silenced)" in service.run("check", "--deploy").stdout


def test_a_bad_variable_stops_a_command(tmp_path):
    service = Service(tmp_path, BLACKLADY_RATE_LIMITS="of")
    assert "BLACKLADY_RATE_LIMITS must be one of on," in refusal(service, "serve")


def test_an_unreachable_database(tmp_path):
    said = refusal(Service(tmp_path, **production()), "serve")
    assert "DATABASE_URL" in said
    assert "sesame" not in said


@pytest.mark.production
def test_an_unmigrated_database(tmp_path, backends):
    assert "Run `blacklady migrate`" in refusal(Service(tmp_path, backends), "worker")


def test_a_database_that_a_newer_version_has_migrated(db):
    require_migrated()
    MigrationRecorder(connection).record_applied("games", "0099_from_the_future")
    with pytest.raises(ImproperlyConfigured, match=r"newer version.*games\.0099_from_the_future"):
        require_migrated()


@pytest.mark.embedded
def test_a_taken_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is taken" in refusal(Service(tmp_path), "serve", "--port", str(port))


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("N", "eight", lambda: variables.count("N", 1)),
        ("N", "0", lambda: variables.count("N", 1)),
        ("URL", "hearts.example", lambda: variables.origin("URL")),
        ("URL", "https://hearts.example/play", lambda: variables.origin("URL")),
        ("URL", "https://hearts.example:port", lambda: variables.origin("URL")),
        ("DATABASE_URL", "mysql://ann:sesame@db/hearts", environment.postgresql),
        ("DATABASE_URL", "postgres://ann:sesame/2@db/hearts", environment.postgresql),
        ("DATABASE_URL", "postgres://ann:sesame@db", environment.postgresql),
        ("REDIS_URL", "redis://:sesame@cache/0?sslmode=require", environment.redis_url),
        ("REDIS_URL", "redis://:sesame@cache/0?socket_timeout=soon", environment.redis_url),
        ("REDIS_URL", "redis://:sesame@cache/0?ssl_cert_reqs=none", environment.redis_url),
        ("REDIS_URL", "rediss://:sesame@cache/0?ssl_cert_reqs=CERT_NONE", environment.redis_url),
        ("REDIS_URL", "rediss://:sesame@cache/0?ssl_ca_certs=/nowhere", environment.redis_url),
        ("REDIS_URL", "redis://:sesame@cache/hearts", environment.redis_url),
        ("BLACKLADY_DATA_DIR", "~no-such-user/hearts", environment.data_dir),
        ("EMAIL_URL", "ann:sesame@mail.example", environment.email),
    ],
)
def test_a_bad_value_is_named_and_no_password_repeated(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=f"^{name} must") as refused:
        read()
    assert "sesame" not in str(refused.value)


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("TRUSTED_PROXIES", ["10.0.0.0/8", "nginx"], "E001"),
        ("WEBHOOK_ALLOW_HOSTS", ["http://hooks.example"], "E002"),
        ("ANDROID_PACKAGE", "example.hearts", "E003"),
        ("ANDROID_FINGERPRINTS", ["AB:CD"], "E004"),
        ("IOS_APP_IDS", ["example.hearts"], "E005"),
        ("METRICS_TOKEN", "short", "W001"),
        ("TRUSTED_PROXIES", ["*"], "W004"),
    ],
)
def test_system_checks(settings, name, value, expected):
    assert f"blacklady.{expected}" not in findings()
    setattr(settings, name, value)
    assert f"blacklady.{expected}" in findings()


@pytest.mark.parametrize("spoil", [Path.mkdir, lambda file: file.write_text("Not a database" * 9)])
def test_check_names_a_data_folder_whose_database_is_unusable(settings, tmp_path, spoil):
    settings.EMBEDDED, settings.DATA_DIR = True, tmp_path
    spoil(tmp_path / environment.DATABASE_FILE)
    with pytest.raises(CommandError, match=f"Cannot use {tmp_path}"):
        call_command("check", "--tag", "blacklady")


@pytest.mark.embedded
def test_sqlite_asks_for_a_full_flush(db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_misspelt_variable_is_noticed(monkeypatch):
    monkeypatch.setenv("BLACKLADY_TRUSTED_PROXYS", "10.0.0.1")
    assert "BLACKLADY_TRUSTED_PROXIES is." in findings()["blacklady.W005"]


def findings():
    found = checks.run_checks(tags=["blacklady"], include_deployment_checks=True)
    return {message.id: message.msg for message in found}


@pytest.mark.parametrize(
    ("headers", "status", "said"),
    [
        ({}, 301, ""),
        ({"X-Forwarded-Proto": "http", "X-Forwarded-For": "192.0.2.1"}, 301, ""),
        ({"X-Forwarded-Proto": "https"}, 500, "BLACKLADY_TRUSTED_PROXIES"),
        ({"X-Forwarded-For": "192.0.2.1"}, 500, "X-Forwarded-Proto"),
    ],
)
def test_a_proxy_is_never_sent_round_in_circles(db, client, settings, headers, status, said):
    settings.SECURE_SSL_REDIRECT = True
    assert (client.get("/readyz", headers=headers).status_code == 500) == (status == 500)
    answer = client.get("/api/v1/config", headers=headers)
    assert (answer.status_code, said in answer.content.decode()) == (status, True)


def test_probes_answer_on_any_host_without_tls(client, settings):
    settings.SECURE_SSL_REDIRECT = True
    assert client.get("/healthz", headers={"Host": "192.0.2.7:8000"}).status_code == 200
    assert client.get("/api/docs", headers={"Host": "192.0.2.7"}, secure=True).status_code == 400


def test_the_manual_lists_every_setting():
    source = (CHECKOUT / "config" / "settings.py").read_text()
    names = {
        *re.findall(r'"(BLACKLADY_\w+|[A-Z]+_URL)"', source),
        *environment.PRODUCTION_VARIABLES,
    }
    assert not {name for name in names if f"`{name}`" not in page("operations.md")}
