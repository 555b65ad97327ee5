local node, known_generation, known_beats, joins, alive_at, now, lease, run, unused_id, channel_prefix,
  longest_gap, capabilities, is_server = unpack(ARGV)

local time = redis.call('TIME')
local store_now = time[1] * 1000 + math.floor(time[2] / 1000)
local generation, last_run, age, seen = unpack(redis.call('HMGET', GENERATION, 'id', 'run', 'age', 'seen'))
local _, beats = member(node)
local forgot_a_beat = generation == known_generation and beats and tonumber(beats) < tonumber(known_beats)
if last_run ~= run or forgot_a_beat then
  generation, age, seen = unused_id, 0, store_now
end
local gap = store_now - seen
age = age + ((gap > 0 and gap <= tonumber(longest_gap)) and gap or 0)
redis.call('HSET', GENERATION, 'id', generation, 'run', run, 'age', age, 'seen', store_now)

local renewed = generation == known_generation and (beats or joins == '1')
if renewed then
  -- Once a server has joined, a repeated "qiguan move" must not take the keys here for its own.
  if not beats and is_server == '1' then redis.call('DEL', 'qiguan:move') end
  redis.call('HSET', NODES, node,
    string.format('%s %d %s %s %d %s', generation, (beats or 0) + 1, alive_at, lease, now - store_now, capabilities))
end

drop_stale_entries()

local sound, doubtful = redis.call('SCARD', ORPHANS.sound), redis.call('SCARD', ORPHANS.doubtful)
if sound + doubtful == 0 and redis.call('EXISTS', MARKS) == 1 then redis.call('DEL', MARKS) end
if sound > 0 and redis.call('HGET', room_key(redis.call('SRANDMEMBER', ORPHANS.sound)), 'generation') ~= generation then
  doubtful = doubtful + 1
end
local status = {renewed and 1 or 0, generation, age, sound, doubtful, redis.call('HLEN', 'qiguan:backlog')}
local records = redis.call('HGETALL', NODES)
for i = 1, #records, 2 do
  local its_generation, its_beats, _, its_lease, its_lead, its_capabilities = read_member(records[i + 1])
  local listeners = redis.call('PUBSUB', 'NUMSUB', channel_prefix .. records[i])[2]
  status[#status + 1] = {records[i], tonumber(its_beats), tonumber(its_lease), tonumber(its_lead),
    its_generation == generation and 1 or 0, listeners, its_capabilities}
end
return status
