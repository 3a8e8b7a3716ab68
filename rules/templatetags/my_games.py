from django import template
from django.template.loader import render_to_string

from rules.library import loaded_games
from rules.my_games import my_games

register = template.Library()


@register.simple_tag(takes_context=True)
def more_games(context: template.Context) -> str:
    """The way back to the games that a list leaves out. It is nothing if there are none."""
    request, games = context["request"], loaded_games()
    if len(my_games(request, games)) == len(games):
        return ""
    return render_to_string("rules/parts/more_games.html", {"here": request.get_full_path()})
