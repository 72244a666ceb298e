"""Whether a database is ready for this version of the code."""

from django.core.exceptions import ImproperlyConfigured
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader


def require_migrated(alias: str = DEFAULT_DB_ALIAS, called: str = "The database") -> None:
    executor = MigrationExecutor(connections[alias])
    _require_known(executor.loader, called)
    if pending := executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise ImproperlyConfigured(
            f"{called} lacks {len(pending)} migrations. Run `blacklady migrate` on it first."
        )


def require_not_newer() -> None:
    _require_known(MigrationLoader(connections[DEFAULT_DB_ALIAS]), "The database")


def _require_known(loader: MigrationLoader, called: str) -> None:
    """Older code would take matches in a newer format for damaged ones."""
    if unknown := loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise ImproperlyConfigured(
            f"{called} is from a newer version, with the migration {'.'.join(min(unknown))}. "
            "Install that version, or restore a backup from this one."
        )
