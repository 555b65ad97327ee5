local roster, key, node, value = unpack(ARGV)

if not member(node) then return redis.error_reply('this node is not a member') end
local keys, values = roster_keys(roster)
local by_node = values_by_node(roster, key)
redis.call('SADD', entries_key(node), roster .. ' ' .. key)
if not by_node[node] then redis.call('ZADD', keys, 0, key) end
by_node[node] = value
redis.call('HSET', values, key, cjson.encode(by_node))
