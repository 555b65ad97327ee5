drop_entries(ARGV[1])
