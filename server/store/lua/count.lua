local count, amount, lifetime = KEYS[1], ARGV[1], ARGV[2]

redis.call('SET', count, 0, 'NX', 'PX', lifetime)
return redis.call('INCRBY', count, amount)
