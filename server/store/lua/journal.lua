local journal, line, keep, lifetime = KEYS[1], ARGV[1], tonumber(ARGV[2]), ARGV[3]

redis.call('RPUSH', journal, line)
redis.call('LTRIM', journal, -keep, -1)
return redis.call('PEXPIRE', journal, lifetime)
