"""A TCP stream gives the same messages wherever it is cut, and a request is checked however it is written."""

import json
import math
from itertools import combinations

import msgpack
import pytest

from brelan import Refused
from brelan._protocol.frames import MAX_DEPTH, MAX_VALUES, Frames, decode, frame, read_request

STREAM = frame(b"first") + frame(frame(b"looks like a frame")) + frame(b"")


def test_a_chunk_is_a_lone_frame_only_if_it_is_one_whole_message():
    for first, second in combinations(range(len(STREAM)), 2):
        frames, messages = Frames(), []
        for chunk in (STREAM[:first], STREAM[first:second], STREAM[second:]):
            if (body := frames.lone(chunk)) is not None:
                messages.append(body)
            else:
                frames.feed(chunk)
                messages += iter(frames.take, None)
        assert messages == [b"first", frame(b"looks like a frame"), b""]


def test_a_frame_past_the_limit_is_left_to_be_refused():
    assert [Frames(limit=3).lone(frame(body)) for body in (b"abc", b"abcd")] == [b"abc", None]


def action_read(value, encode):
    body = encode({"type": "act", "id": 1, "action": {"value": value}})
    return read_request(decode(body), body).action["value"]


def nested(depth, wrap):
    """With the message and its action, this is two deeper."""
    return wrap(nested(depth - 1, wrap)) if depth else 0


@pytest.mark.parametrize("encode", [msgpack.packb, json.dumps])
@pytest.mark.parametrize(
    "wrap",
    [
        lambda inner: [inner],
        lambda inner: {"a": inner},
        lambda inner: [inner, *range(20)],
        lambda inner: dict.fromkeys("abcdefghijklmnopq", 0) | {"z": inner},
    ],
)
def test_a_request_may_be_nested_to_the_limit_and_no_deeper(encode, wrap):
    deepest = nested(MAX_DEPTH - 2, wrap)
    assert action_read(deepest, encode) == deepest
    with pytest.raises(Refused, match="nested at most"):
        action_read(wrap(deepest), encode)


@pytest.mark.parametrize("encode", [msgpack.packb, json.dumps])
def test_a_request_may_hold_values_to_the_limit_and_no_more(encode):
    most = [0] * (MAX_VALUES - 4)
    assert action_read(most, encode) == most
    with pytest.raises(Refused, match="holds at most"):
        action_read([*most, 0], encode)


@pytest.mark.parametrize("single_floats", [False, True])
@pytest.mark.parametrize("value", [b"", b"x" * 300, {b"key": 1}, math.nan, math.inf, msgpack.ExtType(5, b"")])
def test_a_value_that_json_lacks_is_refused_in_a_short_request(value, single_floats):
    with pytest.raises(Refused, match=r"JSON has|Keys must be text"):
        action_read(value, msgpack.Packer(use_single_float=single_floats).pack)


@pytest.mark.parametrize("encode", [msgpack.packb, json.dumps])
@pytest.mark.parametrize("value", [1.5, 0xC4, 0x9090, "{[" * 20, "Ąć" * 20])
def test_a_sound_value_that_looks_like_a_bad_one_is_read(encode, value):
    assert action_read(value, encode) == value
