-- Replaces a room, or with an empty state erases it, and keeps seats, lists and backlog in step.
local room, rooms, seats, backlog = unpack(KEYS)
local id, epoch, seq, node, state, seated, newcomer, list, entry, ended_battle = unpack(ARGV)

local old_epoch, old_seq, old_seated, old_list, old_entry =
  unpack(redis.call('HMGET', room, 'epoch', 'seq', 'seated', 'list', 'entry'))
if old_epoch and tonumber(old_epoch) > tonumber(epoch) then return 'fenced' end
if old_epoch == epoch and tonumber(old_seq) > tonumber(seq) then return 'stored' end
if newcomer ~= '' and (redis.call('HGET', seats, newcomer) or id) ~= id then return 'seat_taken' end

-- Out of memory, Redis refuses a script's first write but no later one, and never a deletion. So one that
-- it can refuse comes first, and then all or nothing is written.
redis.call('SADD', rooms, id)
for user in string.gmatch(old_seated or '', '%S+') do
  if redis.call('HGET', seats, user) == id then redis.call('HDEL', seats, user) end
end
if old_list and old_list ~= '' then redis.call('ZREM', old_list, old_entry) end
redis.call('DEL', room)
if state == '' then
  redis.call('SREM', rooms, id)
  return 'stored'
end

redis.call('HSET', room, 'epoch', epoch, 'seq', seq, 'node', node, 'state', state, 'seated', seated,
  'list', list, 'entry', entry)
for user in string.gmatch(seated, '%S+') do redis.call('HSET', seats, user, id) end
if list ~= '' then redis.call('ZADD', list, 0, entry) end
if ended_battle ~= '' then redis.call('HSET', backlog, ended_battle, state) end
return 'stored'
