from django.test import Client


class Visitor(Client):
    """A browser that can also call the API: `visitor.api("POST", "decks/", {...})`."""

    def api(self, method, path, body=None, **extra):
        send = getattr(self, method.lower())
        if method != "GET":
            extra["content_type"] = "application/json"
        return send(f"/api/v1/{path}", body or {}, **extra)


def signed_in(user):
    visitor = Visitor()
    visitor.force_login(user)
    return visitor
