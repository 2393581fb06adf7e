"""A real SMTP server on loopback, and a turn of the sender."""

import asyncio
import socket
import threading
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from campaign.models import Letter, Mailbox, User
from campaign.notices import sending
from campaign.notices.mail import letters
from campaign.notices.mail.courier import MailCourier


class Postbox:
    def __init__(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"
        self.mails, self.answers, self.controller = [], {}, None
        self.hangs, self.hanging = False, threading.Event()
        self.hangs_up = False

    def start(self, **options):
        self.controller = Controller(
            self, hostname="127.0.0.1", port=self.port, ready_timeout=60, **options
        )
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
        self.controller = None

    async def handle_RCPT(self, server, session, envelope, address, options):
        while self.hangs:
            self.hanging.set()
            await asyncio.sleep(0.01)
        envelope.rcpt_tos.append(address)
        return self.answers.get("RCPT", "250 OK")

    async def handle_DATA(self, server, session, envelope):
        if "DATA" not in self.answers:
            self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        if self.hangs_up:
            server.transport.abort()
        return self.answers.get("DATA", "250 OK")

    async def handle_QUIT(self, server, session, envelope):
        return self.answers.get("QUIT", "221 Bye")


def subscribe(user, *, waiting=True, session=True):
    User.objects.filter(id=user.id).update(
        email=f"{user.username.lower()}@example.org",
        mail_when_waiting=waiting,
        mail_before_session=session,
    )


def news_in_words(user):
    """What they would be sent now, had they asked."""
    subscribe(user)
    mailbox = Mailbox(user=User.objects.get(id=user.id))
    mail = letters.compose(Letter(mailbox=mailbox, kind=Letter.Kind.NEWS))
    return f"{mail.message.subject}\n{mail.message.body}" if mail else ""


def drain():
    courier = MailCourier()
    courier.gather()
    while sending.make_round(courier):
        pass
