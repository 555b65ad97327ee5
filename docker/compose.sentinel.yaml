# On top of compose.yaml: a replica of Redis and three Sentinels. ./setup --sentinel DOMAIN turns it on.
# They have fixed addresses, as a stopped container's name is no longer found, which stalls Sentinel.

x-service: &service
  image: redis:7.2
  restart: unless-stopped
  logging:
    driver: local
  secrets: [redis.conf]

# A failover rewrites each one's configuration, so that is made once and then kept in its volume.
x-redis-command: &redis-command
  - sh
  - -ec
  - |
    password=$$(cut -d ' ' -f 2 /run/secrets/redis.conf)
    [ -f /data/redis.conf ] || printf '%s\n' "requirepass $$password" "masterauth $$password" \
      'appendonly yes' 'appendfsync always' 'repl-diskless-sync-delay 0' "$${FIRST_ROLE:-}" >/data/redis.conf
    exec docker-entrypoint.sh redis-server /data/redis.conf

x-sentinel: &sentinel
  <<: *service
  command:
    - sh
    - -ec
    - |
      password=$$(cut -d ' ' -f 2 /run/secrets/redis.conf)
      [ -f /data/sentinel.conf ] || printf '%s\n' "requirepass $$password" \
        'sentinel monitor qiguan 172.29.81.2 6379 2' "sentinel auth-pass qiguan $$password" \
        'sentinel down-after-milliseconds qiguan 2000' 'sentinel failover-timeout qiguan 3000' >/data/sentinel.conf
      exec docker-entrypoint.sh redis-server /data/sentinel.conf --sentinel
  healthcheck:
    test: REDISCLI_AUTH=$$(cut -d ' ' -f 2 /run/secrets/redis.conf) redis-cli -p 26379 ping | grep -q PONG
    interval: 5s

x-node: &node
  environment:
    QIGUAN_CLUSTER_WAIT_REPLICAS: "1"
  depends_on:
    sentinel1: { condition: service_healthy }
    sentinel2: { condition: service_healthy }
    sentinel3: { condition: service_healthy }

services:
  node1: *node
  node2: *node

  redis:
    command: *redis-command
    networks: { stores: { ipv4_address: 172.29.81.2 } }

  redis2:
    <<: *service
    command: *redis-command
    environment:
      FIRST_ROLE: replicaof 172.29.81.2 6379
    volumes: ["redis2:/data"]
    networks: { stores: { ipv4_address: 172.29.81.3 } }

  sentinel1:
    <<: *sentinel
    volumes: ["sentinel1:/data"]
    networks: { stores: { ipv4_address: 172.29.81.11 } }

  sentinel2:
    <<: *sentinel
    volumes: ["sentinel2:/data"]
    networks: { stores: { ipv4_address: 172.29.81.12 } }

  sentinel3:
    <<: *sentinel
    volumes: ["sentinel3:/data"]
    networks: { stores: { ipv4_address: 172.29.81.13 } }

networks:
  stores:
    ipam:
      config:
        - subnet: 172.29.81.0/24
          ip_range: 172.29.81.128/25

volumes:
  redis2:
  sentinel1:
  sentinel2:
  sentinel3:
