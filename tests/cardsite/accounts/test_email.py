import re
import socketserver
import threading

import pytest

from tests.serving import free_port
from tests.things import PASSWORD


class MailSink(socketserver.StreamRequestHandler):
    """Just enough SMTP. It refuses mail for anyone called `full`."""

    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.lower() == b"data\r\n":
                self.wfile.write(b"354 go on\r\n")
                self.server.mail.append(b"".join(iter(self.rfile.readline, b".\r\n")).decode())
            self.wfile.write(b"552 no room\r\n" if b"<full@" in line else b"250 ok\r\n")


@pytest.fixture
def inbox(settings, monkeypatch):
    monkeypatch.setattr("django.core.mail.utils.DNS_NAME._fqdn", "localhost", raising=False)
    with socketserver.TCPServer(("127.0.0.1", 0), MailSink) as server:
        server.mail = []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        yield server.mail
        server.shutdown()


def set_email(visitor, email, password=PASSWORD):
    return visitor.post("/account/email/", {"email": email, "password": password}, follow=True)


def ask(visitor, email):
    return visitor.post("/account/reset/", {"email": email}, follow=True).text


def test_a_member_sets_and_removes_their_address_with_their_password(as_owner):
    assert "not your password" in set_email(as_owner, "al@example.org", "a guess").text
    assert "valid email" in set_email(as_owner, "al").text
    assert "Your email address is al@example.org" in set_email(as_owner, "al@example.org").text
    assert 'value="al@example.org"' in as_owner.get("/account/email/").text
    assert "given no email address" in set_email(as_owner, "").text


def test_the_emailed_link_sets_a_new_password_once(as_owner, stranger, owner, inbox):
    set_email(as_owner, "al@example.org")
    assert "on its way" in ask(stranger, "AL@example.org")
    [message] = inbox
    assert "To: al@example.org" in message
    link = re.search(r"http://testserver(\S+)", message)[1]
    new = {"new_password1": "a new phrase", "new_password2": "a new phrase"}
    stranger.post(stranger.get(link).url, new)
    owner.refresh_from_db()
    assert owner.check_password("a new phrase")
    assert "has been used" in stranger.get(link, follow=True).text


def test_an_unknown_address_gets_the_same_answer_and_no_mail(stranger, inbox):
    assert "on its way" in ask(stranger, "nobody@example.org")
    assert inbox == []


def test_a_mail_server_that_is_down_is_admitted_to_anyone(as_owner, stranger, inbox, settings):
    set_email(as_owner, "al@example.org")
    settings.EMAIL_PORT = free_port()
    for email in ("al@example.org", "nobody@example.org"):
        page = ask(stranger, email)
        assert "t send the email" in page
        assert "on its way" not in page


def test_a_refused_message_is_admitted(as_owner, stranger, inbox):
    set_email(as_owner, "full@example.org")
    assert "t send the email" in ask(stranger, "full@example.org")


def test_without_a_mail_server_the_page_says_what_to_do(stranger):
    assert "cardsite changepassword" in ask(stranger, "al@example.org")
