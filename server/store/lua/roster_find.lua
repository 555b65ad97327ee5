local entries = {}
for i = 2, #ARGV do
  for node, value in pairs(values_by_node(ARGV[1], ARGV[i])) do entries[#entries + 1] = {ARGV[i], node, value} end
end
return entries
