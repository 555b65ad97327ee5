local sizes = {}
for i, roster in ipairs(ARGV) do sizes[i] = redis.call('ZCARD', (roster_keys(roster))) end
return sizes
