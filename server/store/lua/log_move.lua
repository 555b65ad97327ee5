local room, epoch, seq, node, entry, channel, news = KEYS[1], tonumber(ARGV[1]), tonumber(ARGV[2]), unpack(ARGV, 3)

local stored = redis.call('HMGET', room, 'epoch', 'seq', 'owner')
local stored_epoch, stored_seq = tonumber(stored[1]) or -1, tonumber(stored[2]) or -1
if stored_epoch > epoch or (stored_epoch == epoch and stored[3] ~= node) then return 'fenced' end
if stored_epoch < epoch or stored_seq < seq - 1 then return 'behind' end
if stored_seq < seq then
  redis.call('HSET', room, 'seq', ARGV[2], ARGV[2], entry)
  redis.call('PUBLISH', channel, news)
end
return 'stored'
