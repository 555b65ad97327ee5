local generation, rooms = redis.call('HGET', GENERATION, 'id'), {}
for _, id in ipairs(ARGV) do rooms[#rooms + 1] = read_room(id, generation) end
return rooms
