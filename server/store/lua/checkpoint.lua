-- Replaces a room, or with an empty state erases it, and keeps seats, lists and backlog in step.
local room, rooms, seats, backlog = unpack(KEYS)
local id, epoch, seq, node, state, seated, newcomers, listings, ended_battle, run = unpack(ARGV)

local old_epoch, old_seq, old_seated, old_listings =
  unpack(redis.call('HMGET', room, 'epoch', 'seq', 'seated', 'listings'))
if old_epoch and tonumber(old_epoch) > tonumber(epoch) then return 'fenced' end
if old_epoch == epoch and tonumber(old_seq) > tonumber(seq) then return 'stored' end
for user in string.gmatch(newcomers, '%S+') do
  if (redis.call('HGET', seats, user) or id) ~= id then return 'seat_taken' end
end

-- Out of memory, Redis refuses a script's first write but no later one, and never a deletion. So one that
-- it can refuse comes first, and then all or nothing is written.
redis.call('SADD', rooms, id)
for user in string.gmatch(old_seated or '', '%S+') do
  if redis.call('HGET', seats, user) == id then redis.call('HDEL', seats, user) end
end
for list, entry in string.gmatch(old_listings or '', '(%S+) (%S+)') do redis.call('ZREM', list, entry) end
redis.call('DEL', room)
if state == '' then
  redis.call('SREM', rooms, id)
  return 'stored'
end

redis.call('HSET', room, 'epoch', epoch, 'seq', seq, 'node', node, 'state', state, 'seated', seated,
  'listings', listings, 'run', run)
for user in string.gmatch(seated, '%S+') do redis.call('HSET', seats, user, id) end
for list, entry in string.gmatch(listings, '(%S+) (%S+)') do redis.call('ZADD', list, 0, entry) end
if ended_battle ~= '' then redis.call('HSET', backlog, ended_battle, state) end
return 'stored'
