"""A `cmd:` player: another process, which may die, hang or write anything at all."""

import os
import queue
import shlex
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from bots.arena.contest import ArenaError, Contest
from bots.arena.protocol import Turn, read_move, write_match
from games.engine.commands import Choice

PREFIX = "cmd:"
MAX_LINE_BYTES = 64 * 1024
EXIT_SECONDS = 1


def command_line(name: str) -> list[str]:
    """The words of a `cmd:` player's command. No shell is involved."""
    try:
        words = shlex.split(name[len(PREFIX) :])
    except ValueError as error:
        raise ArenaError(f"Cannot read the command in {name!r}: {error}.") from None
    if not words:
        raise ArenaError(f"{PREFIX} needs a command, such as '{PREFIX}python bot.py'.")
    if shutil.which(words[0]) is None:
        raise ArenaError(f"Cannot run {name}: {words[0]} is not found, or is not executable.")
    return words


class Process:
    """One process answers for all of a player's seats, with one line for each prompt."""

    def __init__(self, name: str, move_seconds: float) -> None:
        self._move_seconds = move_seconds
        self._has_answered = False
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        try:
            # In a session of its own, Ctrl-C reaches only the arena, which then stops it.
            self._process = subprocess.Popen(
                command_line(name),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            raise ArenaError(f"Cannot run {name}: {error.strerror}.") from None
        threading.Thread(target=self._read_lines, daemon=True).start()

    def ask(self, question: bytes, prompt_type: str) -> Choice:
        """The move that it gives for a match on one line."""
        line = self._ask(question)
        self._has_answered = True
        try:
            return read_move(line, prompt_type)
        except ValueError as error:
            raise ArenaError(f"wrote {_excerpt(line)}, which is not a move. {error}") from None

    def close(self) -> None:
        """End its input, give it a moment to leave, then kill it and all that it started."""
        assert self._process.stdin is not None
        try:
            with suppress(OSError):
                self._process.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(EXIT_SECONDS)
        finally:
            if sys.platform != "win32":
                with suppress(OSError):
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            self._process.wait()

    def _ask(self, question: bytes) -> bytes:
        assert self._process.stdin is not None
        if not self._lines.empty() and self._has_answered:
            line = self._next_line()
            raise ArenaError(f"wrote more than one line for a prompt: {_excerpt(line)}.")
        with suppress(OSError):  # If it has died, `_next_line` reports that.
            self._process.stdin.write(question)
            self._process.stdin.flush()
        return self._next_line()

    def _next_line(self) -> bytes:
        seconds = self._move_seconds
        try:
            line = self._lines.get(timeout=seconds)
        except queue.Empty:
            raise ArenaError(
                f"gave no move in {seconds:g} s. It must end each move with a newline and flush "
                "its output; --move-seconds allows longer."
            ) from None
        if not line:
            raise ArenaError(f"{self._how_it_ended()} before it gave a move.")
        if len(line) >= MAX_LINE_BYTES:
            raise ArenaError(f"wrote a line of more than {MAX_LINE_BYTES // 1024} KB.")
        return line

    def _read_lines(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as output:
            # Stop at three unread lines: extra ones are a fault, and a flood would fill memory.
            while self._lines.qsize() < 3 and (line := output.readline(MAX_LINE_BYTES)):
                self._lines.put(line)
        self._lines.put(b"")

    def _how_it_ended(self) -> str:
        try:
            status = self._process.wait(EXIT_SECONDS * 5)
        except subprocess.TimeoutExpired:
            return "closed its output"
        return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"


class Program(Process):
    """A process that sits in the arena, where its CPU time is measured."""

    def __init__(self, name: str, contest: Contest) -> None:
        super().__init__(name, contest.move_seconds)
        self.contest = contest

    def move(self, turn: Turn) -> tuple[Choice, float | None]:
        starting = not self._has_answered  # The first move includes start-up, so is not timed.
        assert turn.view.you is not None
        assert turn.view.you.prompt is not None
        before = _cpu_seconds(self._process.pid)
        choice = self.ask(write_match(self.contest, turn), turn.view.you.prompt.type)
        after = _cpu_seconds(self._process.pid)
        if starting or before is None or after is None:
            return choice, None
        return choice, max(after - before, 0)


def _excerpt(line: bytes) -> str:
    text = line.decode(errors="replace").strip()
    return repr(text if len(text) <= 80 else text[:80] + "...")


def _cpu_seconds(pid: int) -> float | None:
    """The CPU time of a process and its living descendants. None except on Linux."""
    if sys.platform != "linux":
        return None
    try:
        seconds = time.clock_gettime(~pid << 3 | 2)  # the id that clock_getcpuclockid(3) gives
    except OSError:
        return None
    with suppress(OSError):
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        seconds += sum(_cpu_seconds(int(child)) or 0 for child in children)
    return seconds
