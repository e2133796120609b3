# Kaboot in server mode, behind HTTPS. Copy env.example to .env first; see docs/hosting.md.
name: kaboot

x-service: &service
  restart: unless-stopped
  logging:
    driver: local  # it rotates

x-kaboot: &kaboot
  <<: *service
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  environment:
    DATABASE_URL: postgres://kaboot:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/kaboot
    REDIS_URL: redis://redis:6379/0
    KABOOT_PUBLIC_URL: https://${KABOOT_DOMAIN:?Set KABOOT_DOMAIN in .env}
    KABOOT_TRUSTED_PROXIES: 172.29.41.2
    KABOOT_SIGNUP: ${KABOOT_SIGNUP:-open}
    KABOOT_EMAIL_URL: ${KABOOT_EMAIL_URL:-}
    KABOOT_EMAIL_FROM: ${KABOOT_EMAIL_FROM:-kaboot@${KABOOT_DOMAIN}}
    KABOOT_LOG_LEVEL: ${KABOOT_LOG_LEVEL:-warning}
  volumes:
    - data:/data  # the generated secret key, and backups
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *kaboot
    command: ["serve", "--workers", "${WEB_PROCESSES:-2}"]
    networks: [front, back]

  worker:
    <<: *kaboot
    command: ["worker"]
    networks: [back]
    deploy:
      replicas: 2  # so that one long job holds up nobody's standings
    healthcheck:
      disable: true

  proxy:
    <<: *service
    image: caddy:2
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      KABOOT_DOMAIN: ${KABOOT_DOMAIN}
      KABOOT_UPSTREAM: web:8000
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      front:
        ipv4_address: 172.29.41.2

  postgres:
    <<: *service
    image: postgres:17
    environment:
      POSTGRES_USER: kaboot
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "kaboot"]
      interval: 5s
      retries: 20
    networks: [back]

  redis:
    <<: *service
    image: redis:7
    # Nothing in it is the only copy, so it need not be saved, and may be evicted.
    command: ["redis-server", "--save", "", "--maxmemory", "256mb", "--maxmemory-policy", "allkeys-lru"]
    networks: [back]

networks:
  front:
    ipam:
      config:
        - subnet: 172.29.41.0/24
          ip_range: 172.29.41.128/25  # so that nothing else is given the proxy's address
  back:

volumes:
  data:
  certificates:
  postgres:
