from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from cardsite.static_files import static_url
from rules.library import get_game
from rules.offline import book
from rules.reference.offline import keepable

_ICONS = (
    ("icon-192.png", "192x192", "any"),
    ("icon-512.png", "512x512", "any"),
    ("icon-512.png", "512x512", "maskable"),
)


@require_safe
@cache_control(max_age=24 * 3600)
def manifest(request: HttpRequest) -> HttpResponse:
    front = reverse("rules:front")
    content = {
        "id": front,
        "name": "Cardsite",
        "description": "Decks, rules and play for card games.",
        "start_url": front,
        "display": "standalone",
        "background_color": "#f6f4ef",
        "theme_color": "#ffffff",
        "icons": [
            {
                "src": static_url(f"cardsite/{name}"),
                "sizes": sizes,
                "type": "image/png",
                "purpose": purpose,
            }
            for name, sizes, purpose in _ICONS
        ],
    }
    return JsonResponse(content, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def read(request: HttpRequest, slug: str) -> HttpResponse:
    game = get_game(slug)
    policy = {"Content-Security-Policy": book.content_policy()}
    return keepable(HttpResponse(book.book(game), headers=policy), book.edition(game))


@require_safe
def download(request: HttpRequest, slug: str) -> HttpResponse:
    saved_as = content_disposition_header(True, f"{slug}-rulebook.html")
    return HttpResponse(book.book(get_game(slug)), headers={"Content-Disposition": saved_as})
