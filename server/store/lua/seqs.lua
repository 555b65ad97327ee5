local seqs = {}
for i, id in ipairs(ARGV) do seqs[i] = tonumber(redis.call('HGET', room_key(id), 'seq')) or -1 end
return seqs
