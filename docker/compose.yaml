# A public site: two nodes, Redis, MySQL and a TLS proxy. Run ./setup DOMAIN first; docs/operators/install.md has the rest.

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # rotates

x-descriptors: &descriptors
  nofile: { soft: 524288, hard: 524288 }

x-node: &node
  <<: *service
  build:
    context: ..
    dockerfile: docker/Dockerfile
  command: [serve, --config, /run/secrets/qiguan.toml]
  environment:
    QIGUAN_SERVER_PUBLIC_URL: https://${DOMAIN:?run ./setup DOMAIN first}
    QIGUAN_SERVER_TRUSTED_PROXIES: &proxy-address 172.29.80.2
  secrets: [qiguan.toml]
  networks: [front, stores]
  depends_on:
    mysql: { condition: service_healthy }
    redis: { condition: service_healthy }
  ulimits: *descriptors
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  node1: *node
  node2: *node

  proxy:
    <<: *service
    image: caddy:2.11
    environment:
      DOMAIN: ${DOMAIN:?run ./setup DOMAIN first}
      NODES: node1:8080 node2:8080
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      front:
        ipv4_address: *proxy-address
    depends_on: [node1, node2]
    ulimits: *descriptors

  redis:
    <<: *service
    image: redis:7.2
    command: [redis-server, /run/secrets/redis.conf, --appendonly, "yes", --appendfsync, always]
    secrets: [redis.conf]
    volumes: ["redis:/data"]
    networks: [stores]
    healthcheck:
      test: REDISCLI_AUTH=$$(cut -d ' ' -f 2 /run/secrets/redis.conf) redis-cli ping | grep -q PONG
      interval: 5s
      start_period: 2m

  mysql:
    <<: *service
    image: mysql:8.4
    command: [mysqld, --skip-log-bin]
    environment:
      MYSQL_DATABASE: qiguan
      MYSQL_USER: qiguan
      MYSQL_PASSWORD_FILE: /run/secrets/mysql-password
      MYSQL_ROOT_HOST: localhost
      MYSQL_ROOT_PASSWORD_FILE: /run/secrets/mysql-root-password
    secrets: [mysql-password, mysql-root-password]
    volumes: ["mysql:/var/lib/mysql"]
    networks: [stores]
    stop_grace_period: 1m
    healthcheck:
      # Over TCP, which is off while the image first sets up the database. A refused login counts as alive.
      test: [CMD, mysqladmin, --host=127.0.0.1, --silent, ping]
      interval: 5s
      start_period: 5m

networks:
  front:
    ipam:
      config:
        # The nodes draw from the upper half, which keeps the proxy's address free for it.
        - subnet: 172.29.80.0/24
          ip_range: 172.29.80.128/25
  stores:
    internal: true

volumes:
  certificates:
  mysql:
  redis:

secrets:
  mysql-password: { file: secrets/mysql-password }
  mysql-root-password: { file: secrets/mysql-root-password }
  qiguan.toml: { file: secrets/qiguan.toml }
  redis.conf: { file: secrets/redis.conf }
