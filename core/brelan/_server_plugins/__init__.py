"""Plugins that add to the server itself. A server runs them in workers, from `_server/plugins`.

hookspecs.py   their hooks
values.py      what the hooks take and return
plugin.py      loading one, and calling its hooks
practice.py    `PracticeServer`, for their authors' tests
"""
