"""Against a real SMTP server on loopback."""

import socket
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from players.mail.links import SEND_LINKS
from tests.kit.accounts import sign_up
from tests.kit.processes import free_port
from tests.kit.worker import run_task, run_tasks, take_messages


class Mailbox:
    def __init__(self):
        self.messages, self.refusals, self.attempts = [], [], 0

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        self.attempts += 1
        if self.refusals:
            return self.refusals.pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def mailbox(settings, email_set_up):
    box = Mailbox()
    server = Controller(
        box, hostname="127.0.0.1", port=free_port(), server_hostname="mail", ready_timeout=60
    )
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = server.hostname, server.port
    server.start()
    yield box
    server.stop()


def test_a_lost_message_loses_no_mail_and_none_goes_twice(api, mailbox, clock):
    sign_up(api, "Zoë", email="zoe@example.com")
    take_messages()
    for _ in range(2):
        run_task(SEND_LINKS.name)
        clock.jump(hours=2)
    (message,) = mailbox.messages
    assert message["To"] == "zoe@example.com"
    assert '"Zoë"' in message.get_content()


def test_a_passing_refusal_is_retried_later_and_later(api, mailbox, clock):
    mailbox.refusals = ["451 Try later"] * 2
    sign_up(api, email="ann@example.com")
    run_tasks("deliveries")
    attempts = []
    for _ in range(3):
        clock.jump(minutes=1)
        run_task(SEND_LINKS.name)
        attempts.append(mailbox.attempts)
    assert (attempts, len(mailbox.messages)) == ([2, 2, 3], 1)


def test_one_refused_address_holds_no_other_back(api, mailbox):
    mailbox.refusals = ["451 Try later"]
    for name in ("ann", "bob"):
        sign_up(api, name, email=f"{name}@example.com")
    run_task(SEND_LINKS.name)
    assert [message["To"] for message in mailbox.messages] == ["bob@example.com"]


def test_mail_outlasts_an_outage_of_the_mail_server(api, mailbox, clock, settings):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        port, settings.EMAIL_PORT = settings.EMAIL_PORT, deaf.getsockname()[1]
        sign_up(api, email="ann@example.com")
        run_tasks("deliveries")
    assert mailbox.attempts == 0
    settings.EMAIL_PORT = port
    clock.jump(minutes=1)
    run_task(SEND_LINKS.name)
    assert len(mailbox.messages) == 1


def test_a_refusal_for_good_is_not_retried(api, mailbox, clock):
    mailbox.refusals = ["550 No such mailbox"]
    sign_up(api, email="ann@example.com")
    run_tasks("deliveries")
    clock.jump(hours=2)
    run_task(SEND_LINKS.name)
    assert (mailbox.attempts, mailbox.messages) == (1, [])


def test_an_expired_link_is_not_mailed(api, mailbox, clock):
    sign_up(api, email="ann@example.com")
    clock.jump(days=3)
    run_tasks("deliveries")
    assert mailbox.attempts == 0
