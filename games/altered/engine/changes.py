"""Changes to the rules since matches were first stored. docs/engine.md says how to make one."""

from games.engine.changes import Change

CHANGES: tuple[Change, ...] = ()
