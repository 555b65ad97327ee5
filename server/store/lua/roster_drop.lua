local roster, key, node = unpack(ARGV)

if node ~= '' then return drop_entry(roster, key, node) end
for holder in pairs(values_by_node(roster, key)) do drop_entry(roster, key, holder) end
