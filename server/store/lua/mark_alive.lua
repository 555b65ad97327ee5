local marks, node, now = KEYS[1], ARGV[1], ARGV[2]

local is_new = redis.call('HSET', marks, node, now) == 1
for _, other in ipairs(redis.call('HKEYS', marks)) do
  if tonumber(other) > tonumber(node) then return 'superseded' end
end
return is_new and 'first' or 'steady'
