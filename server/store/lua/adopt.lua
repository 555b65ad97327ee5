-- KEYS: the nodes' marks, then rooms. Gives {epoch, alive at, state, run id, logged moves...} for each room.
local adopted = {}
for i = 2, #KEYS do
  local flat, fields, seqs = redis.call('HGETALL', KEYS[i]), {}, {}
  for j = 1, #flat, 2 do
    fields[flat[j]] = flat[j + 1]
    if tonumber(flat[j]) then seqs[#seqs + 1] = flat[j] end
  end
  if fields.state then
    local epoch = math.max(tonumber(fields.epoch) + 1, tonumber(ARGV[1]))
    redis.call('HSET', KEYS[i], 'epoch', string.format('%d', epoch))
    local room = {epoch, tonumber(redis.call('HGET', KEYS[1], fields.node)) or 0, fields.state, fields.run}
    table.sort(seqs, function(a, b) return tonumber(a) < tonumber(b) end)
    for _, seq in ipairs(seqs) do room[#room + 1] = fields[seq] end
    adopted[#adopted + 1] = room
  end
end
return adopted
