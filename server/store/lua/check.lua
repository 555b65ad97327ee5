-- For `qiguan check`: uses what the other scripts need of Redis, on a key that is gone when it ends.
local key, may_write = 'qiguan:check', ARGV[1] == 'write'

redis.call('TIME')
redis.call('PUBSUB', 'NUMSUB', key)
redis.call('HGETALL', key)
assert(cjson.decode(cjson.encode({node = 'value'})).node == 'value')
if not may_write then return end

local trials = {
  {{'SET', 0, 'NX', 'PX', 1000}, {'INCRBY', 1}, {'GET'}, {'EXISTS'}},
  {{'HSET', 'a', 1}, {'HSETNX', 'b', 1}, {'HGET', 'a'}, {'HMGET', 'a'}, {'HLEN'}, {'HSCAN', 0}, {'HDEL', 'a'}},
  {{'SADD', 'a', 'b'}, {'SMEMBERS'}, {'SCARD'}, {'SISMEMBER', 'a'}, {'SRANDMEMBER'}, {'SMOVE', key, 'a'},
    {'SUNIONSTORE', key}, {'SREM', 'a'}, {'SPOP', 1}},
  {{'ZADD', 0, 'a'}, {'ZCARD'}, {'ZRANGEBYLEX', '-', '+'}, {'ZREM', 'a'}},
  {{'RPUSH', 'a'}, {'LTRIM', -1, -1}, {'LRANGE', 0, -1}, {'PEXPIRE', 1000}},
}
redis.call('DEL', key)
for _, commands in ipairs(trials) do
  for _, command in ipairs(commands) do
    local reply = redis.pcall(command[1], key, unpack(command, 2))
    if type(reply) == 'table' and reply.err then
      redis.call('DEL', key)
      return redis.error_reply(reply.err .. ' (at ' .. command[1] .. ')')
    end
  end
  redis.call('DEL', key)
end
redis.call('PUBLISH', key, '')
