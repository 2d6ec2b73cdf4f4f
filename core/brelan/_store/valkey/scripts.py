"""The Lua that runs inside Valkey, where each script is atomic. store.py describes the keys."""

import hashlib

_PRELUDE = """
local arguments = cmsgpack.unpack(ARGV[1])
local time = redis.call('TIME')
local now = time[1] + time[2] / 1e6
local function holder(code)
    local ends = redis.call('ZSCORE', 'brelan:leases', code)
    return ends and tonumber(ends) > now and redis.call('HGET', 'brelan:holders', code) or ''
end
local function holds(code, fence)
    return fence ~= '' and holder(code) == fence
end
local function unlease(code)
    redis.call('ZREM', 'brelan:leases', code)
    redis.call('HDEL', 'brelan:holders', code)
end
local function length(code)
    local count = redis.pcall('XLEN', 'brelan:journal:' .. code)
    return type(count) == 'number' and count or -1
end
local function set_members(code, ids, score)
    for id in string.gmatch(redis.call('HGET', 'brelan:members', code) or '', '%S+') do
        redis.call('ZREM', 'brelan:player:' .. id, code)
    end
    redis.call('HDEL', 'brelan:members', code)
    for _, id in ipairs(ids) do redis.call('ZADD', 'brelan:player:' .. id, score, code) end
    if #ids > 0 then redis.call('HSET', 'brelan:members', code, table.concat(ids, ' ')) end
end
local function add_result(result)
    local number = redis.call('RPUSH', 'brelan:results', result[1])
    for _, id in ipairs(result[2]) do redis.call('ZADD', 'brelan:results:' .. id, number, number) end
end
-- A full Valkey refuses a script only at its first write, and lets a deletion through. Leases must work
-- then: without them no table could be deleted to make room.
local function even_if_full()
    redis.call('HDEL', 'brelan:holders', '')
end
"""


class Script:
    """An `urgent` one skips the queue of reads. What a `replicated` one writes must reach the replicas."""

    def __init__(self, parameters: str, body: str, *, urgent: bool = False, replicated: bool = False) -> None:
        self.source = f"{_PRELUDE}local {parameters} = unpack(arguments)\n{body}"
        self.digest = hashlib.sha1(self.source.encode(), usedforsecurity=False).hexdigest()
        self.urgent = urgent
        self.replicated = replicated


FORMAT = Script(
    "ours",
    """
    even_if_full()
    if redis.call('GET', 'brelan:format') == '1' then
        redis.call('ZUNIONSTORE', 'brelan:without-result', 1, 'brelan:finished')
        redis.call('SET', 'brelan:format', 2)
    end
    redis.call('SETNX', 'brelan:format', ours)
    return redis.call('GET', 'brelan:format')
    """,
)
# It fails wherever a commit would.
PROBE = Script("_", "redis.call('SET', 'brelan:probe', time[1])", urgent=True, replicated=True)
# Its caller goes on to show what is stored, perhaps a commit that the replicas never confirmed.
CLAIM = Script(
    "code, server, fence, seconds",
    """
    local current = holder(code)
    if current ~= '' and string.match(current, ' (.*)') ~= server then return {current, 0} end
    even_if_full()
    redis.call('HSET', 'brelan:holders', code, fence)
    redis.call('ZADD', 'brelan:leases', now + seconds, code)
    return {fence, length(code)}
    """,
    replicated=True,
)
HOLDERS = Script(
    "codes",
    """
    local found = {}
    for place, code in ipairs(codes) do found[place] = holder(code) end
    return found
    """,
)
RENEW = Script(
    "held, seconds",
    """
    even_if_full()
    local lost = {}
    for _, lease in ipairs(held) do
        local code, fence, steps = unpack(lease)
        -- A lease that ran out, but that nobody has claimed since, is as good as a new one.
        local ours = redis.call('HGET', 'brelan:holders', code) == fence
        if ours then redis.call('ZADD', 'brelan:leases', now + seconds, code) end
        if not ours or length(code) < steps then table.insert(lost, code) end
    end
    return lost
    """,
    urgent=True,
)
RELEASE = Script(
    "held, wanted",
    """
    for _, lease in ipairs(held) do
        if holds(lease[1], lease[2]) then
            unlease(lease[1])
            if wanted then redis.call('ZADD', 'brelan:leases', now - 0.001, lease[1]) end
        end
    end
    """,
)
ORPHANS = Script(
    "most",
    """
    local found = {}
    for _, code in ipairs(redis.call('ZRANGEBYSCORE', 'brelan:leases', '-inf', now, 'LIMIT', 0, most)) do
        if redis.call('ZSCORE', 'brelan:running', code) then table.insert(found, code) else unlease(code) end
    end
    return found
    """,
)
COMMIT = Script(
    "writes",
    """
    local lost = {}
    for _, write in ipairs(writes) do
        local code, fence, first, records, snapshot, listing, result = unpack(write)
        local journal = 'brelan:journal:' .. code
        if holds(code, fence) and length(code) == first - 1 then
            for place, record in ipairs(records) do
                redis.call('XADD', journal, string.format('%d-0', first + place - 1), 'r', record)
            end
            if snapshot then
                redis.call('HSET', 'brelan:snapshot:' .. code, 'number', snapshot[1], 'data', snapshot[2])
            end
            if listing then
                local packed, touched, finished, private, members = unpack(listing)
                redis.call('HSET', 'brelan:listings', code, packed)
                -- A table that runs comes before any that has finished.
                set_members(code, members, finished and touched or touched + 1e10)
                if finished then
                    redis.call('ZREM', 'brelan:running', code)
                    redis.call('ZREM', 'brelan:public', code)
                    redis.call('ZADD', 'brelan:finished', touched, code)
                else
                    redis.call('ZADD', 'brelan:running', touched, code)
                    if not private then redis.call('ZADD', 'brelan:public', touched, code) end
                end
            end
            if result then add_result(result) end
        else
            table.insert(lost, code)
        end
    end
    return lost
    """,
    urgent=True,
    replicated=True,
)
LISTING = Script("code", "return redis.call('HGET', 'brelan:listings', code)")
LISTINGS = Script(
    "set, most",
    """
    local found = {}
    for place, code in ipairs(redis.call('ZREVRANGE', 'brelan:' .. set, 0, most - 1)) do
        found[place] = redis.call('HGET', 'brelan:listings', code) or ''
    end
    return found
    """,
)
COUNT = Script("_", "return redis.call('ZCARD', 'brelan:running')")
UNTOUCHED = Script("set, since", "return redis.call('ZRANGEBYSCORE', 'brelan:' .. set, '-inf', since)")
SNAPSHOT = Script(
    "code",
    """
    local fields = redis.pcall('HMGET', 'brelan:snapshot:' .. code, 'number', 'data')
    return fields.err and {false, false} or fields
    """,
)
RECORDS = Script(
    "code, first, most",
    """
    local entries = redis.pcall('XRANGE', 'brelan:journal:' .. code, first, '+', 'COUNT', most)
    return not entries.err and entries
    """,
)
DELETE = Script(
    "code, fence",
    """
    if holds(code, fence) then
        redis.call('UNLINK', 'brelan:journal:' .. code, 'brelan:snapshot:' .. code)
        redis.call('HDEL', 'brelan:listings', code)
        set_members(code, {}, 0)
        for _, set in ipairs({'running', 'public', 'finished', 'without-result'}) do
            redis.call('ZREM', 'brelan:' .. set, code)
        end
        unlease(code)
    end
    """,
)
RESULTS = Script("first, last", "return redis.call('LRANGE', 'brelan:results', first - 1, last - 1)")
COUNT_RESULTS = Script("_", "return redis.call('LLEN', 'brelan:results')")
RESULTS_OF_MEMBER = Script(
    "id, before, most",
    """
    local found = {}
    local numbers = redis.call('ZREVRANGEBYSCORE', 'brelan:results:' .. id, before, 0, 'LIMIT', 0, most)
    for place, number in ipairs(numbers) do
        found[place] = {tonumber(number), redis.call('LINDEX', 'brelan:results', number - 1)}
    end
    return found
    """,
)
WITHOUT_RESULT = Script("_", "return redis.call('ZRANGE', 'brelan:without-result', 0, -1)")
ADD_OLD_RESULT = Script(
    "code, result",
    "if redis.call('ZREM', 'brelan:without-result', code) == 1 and result then add_result(result) end",
    replicated=True,
)
PROGRESS = Script("plugin", "return redis.call('HGET', 'brelan:progress', plugin)")
KEEP_PROGRESS = Script(
    "lease, fence, plugin, progress",
    """
    if not holds(lease, fence) then return 0 end
    redis.call('HSET', 'brelan:progress', plugin, progress)
    return 1
    """,
    replicated=True,
)
