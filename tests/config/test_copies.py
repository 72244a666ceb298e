"""Backing up, restoring, and moving from the embedded mode to PostgreSQL."""

import subprocess

import pytest

from tests.kit.api import Api
from tests.kit.backends import postgres_programs
from tests.kit.processes import wait_until
from tests.kit.service import Service, running_service
from tests.kit.tables import Seated, seat


def back_up_a_match(service, folder):
    """A table whose bots have passed, and its events at the time of the backup."""
    table = seat(service.api)
    wait_until(lambda: len(table.events(0, "cards_passed")) == 3, "the bots to pass")
    service.run("backup", str(folder))
    return table, table.events()


def plays_on(service, table, events):
    moved = Seated(table.id, [Api(service.api.transport, table[0].token)])
    assert moved.events()[: len(events)] == events
    if moved.view()["you"]["prompt"]["type"] == "pass":
        moved.answer(0)
    wait_until(lambda: moved.view()["you"]["prompt"], "the bots to play")
    assert moved.events(0, "passes_received")
    assert seat(service.api).id != table.id
    assert "agrees" in service.run("check_log").stdout


@pytest.mark.embedded
def test_a_backup_of_a_running_server_is_a_data_folder(service, tmp_path):
    assert (service.folder / "data" / "deleted_players.log").exists()
    leaver = service.api.guest()
    table, events = back_up_a_match(service, tmp_path / "data")
    assert not any(path.stat().st_mode & 0o077 for path in tmp_path.glob("data/*.sqlite3"))
    leaver.delete("/me").ok(204)
    key = (tmp_path / "data" / "secret_key").read_text()
    assert key == (service.folder / "data" / "secret_key").read_text()
    assert "File exists" in service.run("backup", str(tmp_path / "data"), check=False).stderr
    for listed, again in (("serve.log", 1), ("data/deleted_players.log", 0)):
        said = Service(tmp_path).run("delete_again", str(service.folder / listed)).stdout
        assert not said.startswith("Listed: 0.")
        assert f"Deleted again: {again}." in said
    with running_service(tmp_path) as restored:
        assert restored.api.signed_in(leaver.token).get("/me").status == 401
        plays_on(restored, table, events)


@pytest.mark.production
def test_from_embedded_to_postgresql_and_through_pg_dump(tmp_path, backends):
    backup, dump = tmp_path / "backup", tmp_path / "dump"
    with running_service(tmp_path, production=False) as embedded:
        table, events = back_up_a_match(embedded, backup)
    packed = Service(tmp_path, BLACKLADY_DATA_DIR=str(backup)).run("pack", "--idle-days", "0")
    assert "Matches packed: 1," in packed.stdout

    imported = Service(tmp_path, backends)
    imported.migrate()
    imported.run("import_embedded", str(backup))
    assert "already has players" in imported.run("import_embedded", str(backup), check=False).stderr

    def postgres(program, *arguments):
        subprocess.run([postgres_programs() / program, *arguments], check=True)

    old_url = backends.postgres.url
    new_url = old_url.removesuffix("postgres") + "restored"
    postgres("pg_dump", "--format=custom", "--file", dump, old_url)
    postgres("createdb", "--maintenance-db", old_url, "restored")
    postgres("pg_restore", "--no-owner", "--single-transaction", "--dbname", new_url, dump)
    with Service(tmp_path, backends, DATABASE_URL=new_url).running() as restored:
        plays_on(restored, table, events)
