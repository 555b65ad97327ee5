local journal, line, keep, lifetime = ARGV[1], ARGV[2], tonumber(ARGV[3]), ARGV[4]

redis.call('RPUSH', journal, line)
redis.call('LTRIM', journal, -keep, -1)
return redis.call('PEXPIRE', journal, lifetime)
