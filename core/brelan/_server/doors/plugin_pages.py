"""The pages of the server plugins, under `/plugins/NAME/`."""

from urllib.parse import parse_qsl, quote

from brelan._server.doors.responses import Request, Response, plain, tagged
from brelan._server.plugins.answers import PluginAnswers, PluginFailed
from brelan._server_plugins import values

PREFIX = "/plugins/"


async def plugin_page(plugins: PluginAnswers, request: Request) -> Response:
    name, slash, path = request.path.removeprefix(PREFIX).partition("/")
    if name and not slash:
        return plain(308, headers=(("Location", f"{PREFIX}{quote(name)}/"),))  # for its relative links
    query = dict(parse_qsl(request.query))
    language = request.language(query.pop("language", ""))
    try:
        page = await plugins.page(name, values.Request(path, query, language), request.address)
    except PluginFailed:
        return plain(500, "This page failed. The server's log has the details.")
    if page is None:
        return plain(404)
    body = page.body if isinstance(page.body, bytes) else page.body.encode(errors="replace")
    return tagged(body, page.content_type)
