-- Replaces a room, or with an empty state erases it, and keeps seats, lists and backlog in step.
local node, id, epoch, seq, state, seated, newcomers, listings, ended_battle, exclusive, channel, news,
  last_battle_prefix, last_battle_ms = unpack(ARGV)
local room, seats = room_key(id), 'qiguan:seats'

local generation = member(node)
if not generation or generation ~= redis.call('HGET', GENERATION, 'id') then return 'unknown' end
local old_epoch, old_seq, old_owner, old_seated, old_listings =
  unpack(redis.call('HMGET', room, 'epoch', 'seq', 'owner', 'seated', 'listings'))
if old_epoch and old_epoch ~= epoch and not (state == '' and old_owner == node) then
  if tonumber(old_epoch) > tonumber(epoch) or (exclusive == '1' and old_owner ~= node) then return 'fenced' end
end
if old_epoch == epoch and old_owner ~= node then return 'fenced' end
if old_epoch == epoch and tonumber(old_seq) > tonumber(seq) then return 'stored' end
for user in string.gmatch(newcomers, '%S+') do
  if (redis.call('HGET', seats, user) or id) ~= id then return 'seat_taken' end
end

-- Out of memory, Redis refuses a script's first write but no later one, and never a deletion. So one that
-- it can refuse comes first, and then all or nothing is written.
redis.call('SADD', owned_key(node), id)
if old_epoch and old_owner ~= node then
  for _, set in ipairs({owned_key(old_owner or ''), ORPHANS.sound, ORPHANS.doubtful}) do redis.call('SREM', set, id) end
end
if old_seated ~= seated then
  for user in string.gmatch(old_seated or '', '%S+') do
    if redis.call('HGET', seats, user) == id then redis.call('HDEL', seats, user) end
  end
end
if old_listings ~= listings then
  for list, entry in string.gmatch(old_listings or '', '(%S+) (%S+)') do redis.call('ZREM', list, entry) end
  for list, entry in string.gmatch(listings, '(%S+) (%S+)') do redis.call('ZADD', list, 0, entry) end
end
redis.call('DEL', room)

if state == '' then
  redis.call('SREM', owned_key(node), id)
else
  redis.call('HSET', room, 'epoch', epoch, 'seq', seq, 'node', node, 'owner', node, 'generation', generation,
    'state', state, 'seated', seated, 'listings', listings)
  for user in string.gmatch(seated, '%S+') do redis.call('HSET', seats, user, id) end
  if ended_battle ~= '' then
    redis.call('HSET', 'qiguan:backlog', ended_battle, state)
    for user in string.gmatch(seated, '%S+') do
      redis.call('SET', last_battle_prefix .. user, ended_battle, 'PX', last_battle_ms)
    end
  end
end
if news ~= '' then redis.call('PUBLISH', channel, news) end
return 'stored'
