local node, seen_beats = unpack(ARGV)

local _, beats, alive_at = member(node)
if not beats or tonumber(beats) > tonumber(seen_beats) then return end
redis.call('HSET', MARKS, node, alive_at)
redis.call('HDEL', NODES, node)
for _, id in ipairs(redis.call('SMEMBERS', owned_key(node))) do redis.call('HDEL', room_key(id), 'owner') end
redis.call('SUNIONSTORE', ORPHANS.sound, ORPHANS.sound, owned_key(node))
redis.call('DEL', owned_key(node))
drop_entries(node)
