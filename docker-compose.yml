# Queenside in production: Postgres, Redis, the API and any number of workers.
#
#   export POSTGRES_PASSWORD=$(openssl rand -hex 24) QUEENSIDE_ADMIN_TOKEN=$(openssl rand -hex 24)
#   docker compose up --build --scale worker=3
#
# Keep both, in a .env file for instance. The password goes into a URL, so use letters and digits.
#
# Any setting of docs/settings.md may be given in the same ways, but for three that join up the
# services below: DATABASE_URL, REDIS_URL and HOST. To change those, use docker-compose.override.yml.

x-queenside: &queenside
  build: .
  init: true
  restart: unless-stopped
  # A process takes up to 10 s to finish or release its shards.
  stop_grace_period: 15s
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy
  # /readyz checks the database, the queue and the threads. For liveness alone there is /healthz.
  healthcheck:
    test:
      - CMD
      - node
      - -e
      - fetch('http://127.0.0.1:' + process.env.PORT + '/readyz').then((r) => process.exit(+!r.ok))
    interval: 10s
    timeout: 5s
    start_period: 30s

x-settings: &settings
  DATABASE_URL: postgresql://queenside:${POSTGRES_PASSWORD:?choose a database password}@postgres/queenside
  REDIS_URL: redis://redis
  QUEENSIDE_ADMIN_TOKEN: ${QUEENSIDE_ADMIN_TOKEN:?choose a token for administrators}
  # The API leaves solving to the workers, unless this is true.
  QUEENSIDE_WORKER: ${QUEENSIDE_WORKER:-false}
  # A worker's port is not published. It is for a metrics scraper on the same network.
  HOST: 0.0.0.0
  # Every other setting. `node scripts/update-compose.js` writes these lines.
  DIRECT_URL: ${DIRECT_URL:-}
  QUEENSIDE_REDIS_PREFIX: ${QUEENSIDE_REDIS_PREFIX:-}
  QUEENSIDE_REDIS_VERIFY_TLS: ${QUEENSIDE_REDIS_VERIFY_TLS:-}
  QUEENSIDE_DATA_DIR: ${QUEENSIDE_DATA_DIR:-}
  QUEENSIDE_THREADS: ${QUEENSIDE_THREADS:-}
  QUEENSIDE_WINDOW: ${QUEENSIDE_WINDOW:-}
  QUEENSIDE_MAX_ATTEMPTS: ${QUEENSIDE_MAX_ATTEMPTS:-}
  QUEENSIDE_RETENTION_HOURS: ${QUEENSIDE_RETENTION_HOURS:-}
  QUEENSIDE_MEMORY_MB: ${QUEENSIDE_MEMORY_MB:-}
  QUEENSIDE_CACHE_MB: ${QUEENSIDE_CACHE_MB:-}
  QUEENSIDE_LOG_LEVEL: ${QUEENSIDE_LOG_LEVEL:-}
  QUEENSIDE_LOG_OPERATIONS: ${QUEENSIDE_LOG_OPERATIONS:-}
  QUEENSIDE_JWT_SECRET: ${QUEENSIDE_JWT_SECRET:-}
  QUEENSIDE_JWKS_URL: ${QUEENSIDE_JWKS_URL:-}
  QUEENSIDE_JWT_ISSUER: ${QUEENSIDE_JWT_ISSUER:-}
  QUEENSIDE_JWT_AUDIENCE: ${QUEENSIDE_JWT_AUDIENCE:-}
  QUEENSIDE_JWT_AUDIENCE_CLAIM: ${QUEENSIDE_JWT_AUDIENCE_CLAIM:-}
  QUEENSIDE_CORS_ORIGINS: ${QUEENSIDE_CORS_ORIGINS:-}
  QUEENSIDE_PUBLIC_URL: ${QUEENSIDE_PUBLIC_URL:-}
  QUEENSIDE_PROXY_HOPS: ${QUEENSIDE_PROXY_HOPS:-}
  QUEENSIDE_REQUESTS_PER_MINUTE: ${QUEENSIDE_REQUESTS_PER_MINUTE:-}
  QUEENSIDE_CONNECTIONS_PER_CALLER: ${QUEENSIDE_CONNECTIONS_PER_CALLER:-}
  QUEENSIDE_MAX_EXPORTS: ${QUEENSIDE_MAX_EXPORTS:-}
  QUEENSIDE_WEBHOOK_URL: ${QUEENSIDE_WEBHOOK_URL:-}
  QUEENSIDE_WEBHOOK_SECRET: ${QUEENSIDE_WEBHOOK_SECRET:-}
  QUEENSIDE_WEBHOOK_MAX_BACKLOG: ${QUEENSIDE_WEBHOOK_MAX_BACKLOG:-}
  QUEENSIDE_MAX_STORED_N: ${QUEENSIDE_MAX_STORED_N:-}
  QUEENSIDE_MAX_INDEXED_N: ${QUEENSIDE_MAX_INDEXED_N:-}
  QUEENSIDE_MAX_COUNTED_N: ${QUEENSIDE_MAX_COUNTED_N:-}
  QUEENSIDE_SEARCH_SECONDS: ${QUEENSIDE_SEARCH_SECONDS:-}
  QUEENSIDE_MAX_LIVE_JOBS: ${QUEENSIDE_MAX_LIVE_JOBS:-}
  QUEENSIDE_MAX_STORED_MB: ${QUEENSIDE_MAX_STORED_MB:-}
  QUEENSIDE_PUBLIC_MAX_N: ${QUEENSIDE_PUBLIC_MAX_N:-}
  QUEENSIDE_PUBLIC_MAX_COUNTED_N: ${QUEENSIDE_PUBLIC_MAX_COUNTED_N:-}
  QUEENSIDE_PUBLIC_SEARCH_SECONDS: ${QUEENSIDE_PUBLIC_SEARCH_SECONDS:-}
  QUEENSIDE_PUBLIC_MAX_LIVE_JOBS: ${QUEENSIDE_PUBLIC_MAX_LIVE_JOBS:-}
  QUEENSIDE_PUBLIC_MAX_STORED_MB: ${QUEENSIDE_PUBLIC_MAX_STORED_MB:-}

services:
  api:
    <<: *queenside
    command: serve
    environment:
      <<: *settings
      PORT: "4000"
    ports:
      - "${PORT:-4000}:4000"

  worker:
    <<: *queenside
    command: worker --port 4001
    environment:
      <<: *settings
      PORT: "4001"

  postgres:
    image: postgres:17
    restart: unless-stopped
    stop_grace_period: 30s
    environment:
      POSTGRES_USER: queenside
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a database password}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that initialises a new volume listens on a socket alone.
      test: pg_isready --host 127.0.0.1 --username queenside
      interval: 5s
      start_period: 30s

  # No volume: the queue holds only tickets that Postgres can make again.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --maxmemory-policy, noeviction, --save, ""]
    healthcheck:
      test: redis-cli ping | grep PONG
      interval: 5s

volumes:
  postgres:
