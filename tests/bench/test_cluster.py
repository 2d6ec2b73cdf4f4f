"""The cluster's benchmark builds on `brelan bench`, and must keep up with it."""

from contextlib import closing

import pytest

from brelan._bench.players import Crowd
from tests.bench.cluster import Relayed
from tests.support.server import EXAMPLES, pip_install
from tests.support.web import metric
from tests.support.wire import Raw


@pytest.mark.long
def test_its_players_sit_at_a_table_that_the_other_server_holds(serve, valkey, tmp_path):
    pip_install(EXAMPLES / "brelan-eights", site := tmp_path / "site")
    holder, relay = (serve("--store", valkey.url, site=site) for _ in range(2))
    with closing(Crowd(None, [], 2)) as crowd, closing(Raw(holder)) as opener:
        crowd.add(party := Relayed(opener, relay))
        assert [player.view["seat"] for player in party.players if player.view["hand"]] == [0, 1, 2, 3]
        assert [metric(server, "brelan_tables") for server in (holder, relay)] == [1, 0]
