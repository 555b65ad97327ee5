for i = 2, #ARGV do
  if redis.call('SMOVE', owned_key(ARGV[1]), ORPHANS.sound, ARGV[i]) == 1 then
    redis.call('HDEL', room_key(ARGV[i]), 'owner')
  end
end
