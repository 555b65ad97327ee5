local count, amount, lifetime = unpack(ARGV)

redis.call('SET', count, 0, 'NX', 'PX', lifetime)
return redis.call('INCRBY', count, amount)
