from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from games.matches.log.rebuild import differences, rebuild_snapshot
from games.matches.models import Match
from games.tournaments.rebuild import match_differences, tournament_differences


class Command(BaseCommand):
    help = "Rebuild every match from its log, and exit 1 naming any difference from what is stored."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("ids", nargs="*", metavar="MATCH", help="only these matches")
        parser.add_argument(
            "--repair", action="store_true", help="rebuild a wrong snapshot from its log"
        )

    def handle(self, *args: Any, ids: list[str], repair: bool, **options: Any) -> None:
        matches = Match.objects.filter(pk__in=ids) if ids else Match.objects.all()
        found = dict(matches.values_list("pk", "tournament_id"))
        if unknown := set(ids).difference(found):
            raise CommandError(f"There is no match {', '.join(sorted(unknown))}.")
        faulty = 0
        for match_id in found:
            faults = differences(match_id)
            if faults and repair:
                rebuild_snapshot(match_id)
                if not (faults := differences(match_id)):
                    self.stdout.write(f"Match {match_id}: repaired.")
            if found[match_id] and not faults:
                faults = match_differences(match_id)
            faulty += bool(faults)
            for fault in faults:
                self.stdout.write(f"Match {match_id}: {fault}")
        if faulty:
            raise CommandError(f"{faulty} of {len(found)} matches differ from their logs.")
        self.stdout.write(f"Matches checked: {len(found)}. Each agrees with its log.")
        self._check_tournaments(set(found.values()) - {""})

    def _check_tournaments(self, ids: set[str]) -> None:
        faults = [
            f"Tournament {each}: {fault}" for each in ids for fault in tournament_differences(each)
        ]
        for fault in faults:
            self.stdout.write(fault)
        if faults:
            raise CommandError("Not every tournament agrees with its matches.")
        if ids:
            self.stdout.write(f"Tournaments checked: {len(ids)}. Each agrees with its matches.")
