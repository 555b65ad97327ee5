-- Stands before every script but the one for moves.
local NODES, GENERATION, MARKS, STALE = 'qiguan:nodes', 'qiguan:generation', 'qiguan:marks', 'qiguan:stale'
local ORPHANS = {sound = 'qiguan:orphans', doubtful = 'qiguan:doubtful'}

local function room_key(id) return 'qiguan:room:' .. id end
local function owned_key(node) return 'qiguan:owned:' .. node end
local function entries_key(node) return 'qiguan:entries:' .. node end
local function stale_key(node) return STALE .. ':' .. node end
local function roster_keys(roster) return 'qiguan:roster:' .. roster, 'qiguan:roster-values:' .. roster end

-- Gives the generation, beats, mark, lease, clock lead and capabilities. 0.1.0 neither writes nor reads the last.
local function read_member(record) return string.match(record or '', '(%S+) (%S+) (%S+) (%S+) (%S+) ?(%S*)') end
local function member(node) return read_member(redis.call('HGET', NODES, node)) end

-- A room is one hash: its checkpoint's fields, and one field for each move since, named by its seq.
local function read_room(id, generation)
  local flat, fields, seqs = redis.call('HGETALL', room_key(id)), {}, {}
  for i = 1, #flat, 2 do
    fields[flat[i]] = flat[i + 1]
    if tonumber(flat[i]) then seqs[#seqs + 1] = flat[i] end
  end
  if not fields.state then return nil end
  local room = {id, tonumber(fields.epoch), fields.node, tonumber(fields.alive_at) or 0,
    fields.generation == generation and 0 or 1, fields.state}
  table.sort(seqs, function(a, b) return tonumber(a) < tonumber(b) end)
  for _, seq in ipairs(seqs) do room[#room + 1] = fields[seq] end
  return room
end

local function values_by_node(roster, key)
  return cjson.decode(redis.call('HGET', select(2, roster_keys(roster)), key) or '{}')
end

local function drop_entry(roster, key, node)
  local keys, values = roster_keys(roster)
  local by_node = values_by_node(roster, key)
  by_node[node] = nil
  redis.call('SREM', entries_key(node), roster .. ' ' .. key)
  if next(by_node) then return redis.call('HSET', values, key, cjson.encode(by_node)) end
  redis.call('HDEL', values, key)
  redis.call('ZREM', keys, key)
end

-- Redis does nothing else while a script runs, so many entries go a slice at a time, one with each renewal.
local function drop_stale_entries()
  local node = redis.call('SRANDMEMBER', STALE)
  if not node then return end
  for _, entry in ipairs(redis.call('SPOP', stale_key(node), 1000)) do
    local roster, key = string.match(entry, '(%S+) (%S+)')
    if redis.call('SISMEMBER', entries_key(node), entry) == 0 then drop_entry(roster, key, node) end
  end
  if redis.call('EXISTS', stale_key(node)) == 0 then redis.call('SREM', STALE, node) end
end

local function drop_entries(node)
  if redis.call('EXISTS', entries_key(node)) == 0 then return end
  redis.call('SUNIONSTORE', stale_key(node), stale_key(node), entries_key(node))
  redis.call('DEL', entries_key(node))
  redis.call('SADD', STALE, node)
  drop_stale_entries()
end
