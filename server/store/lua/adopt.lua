local node, kind, limit, least_epoch = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])

local generation = redis.call('HGET', GENERATION, 'id')
if not generation or member(node) ~= generation then return redis.error_reply('this node is not a member') end

local adopted = {}
while #adopted < limit do
  -- Taken off the set last, in case Redis is out of memory and refuses the first write.
  local id = redis.call('SRANDMEMBER', ORPHANS[kind])
  if not id then break end
  local key = room_key(id)
  local epoch, writer, its_generation = unpack(redis.call('HMGET', key, 'epoch', 'node', 'generation'))
  if epoch then
    redis.call('HSETNX', key, 'alive_at', redis.call('HGET', MARKS, writer) or 0)
    if kind == 'sound' and its_generation ~= generation then
      redis.call('SADD', ORPHANS.doubtful, id)
    else
      redis.call('HSET', key, 'owner', node, 'epoch', string.format('%d', math.max(epoch + 1, least_epoch)))
      redis.call('SADD', owned_key(node), id)
      adopted[#adopted + 1] = read_room(id, generation)
    end
  end
  redis.call('SREM', ORPHANS[kind], id)
end
return adopted
