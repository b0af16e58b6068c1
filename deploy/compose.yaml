# Two web and two play processes, on the ports that the host's nginx.conf expects, and a worker.
# Put SECRET_KEY, POSTGRES_PASSWORD (letters and digits) and FREECELL_URL in deploy/.env.
# For one container on SQLite, see small/compose.yaml.

# Otherwise it is named for this folder, and shares its volumes with any other called deploy.
name: freecell

x-site: &site
  build: { context: .., dockerfile: deploy/Dockerfile }
  environment:
    DATABASE_URL: postgres://freecell:${POSTGRES_PASSWORD:?}@postgres/freecell
    REDIS_URL: redis://redis
    SECRET_KEY: ${SECRET_KEY:?}
    FREECELL_URL: ${FREECELL_URL:?}
    FREECELL_PROXY_COUNT: "1"
    FREECELL_NAME: ${FREECELL_NAME:-}
    FREECELL_LANGUAGE: ${FREECELL_LANGUAGE:-}
    FREECELL_SIGN_UP: ${FREECELL_SIGN_UP:-}
    FREECELL_LOG_LEVEL: ${FREECELL_LOG_LEVEL:-}
    FREECELL_METRICS_TOKEN: ${FREECELL_METRICS_TOKEN:-}
    FREECELL_OIDC_URL: ${FREECELL_OIDC_URL:-}
    FREECELL_OIDC_CLIENT_ID: ${FREECELL_OIDC_CLIENT_ID:-}
    FREECELL_OIDC_CLIENT_SECRET: ${FREECELL_OIDC_CLIENT_SECRET:-}
    FREECELL_OIDC_NAME: ${FREECELL_OIDC_NAME:-}
    FREECELL_SOLVER_WORKERS: ${FREECELL_SOLVER_WORKERS:-}
    FREECELL_PUSH_HOSTS: ${FREECELL_PUSH_HOSTS:-}
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }
  init: true
  restart: unless-stopped
  stop_grace_period: 30s

services:
  web-1:
    <<: *site
    command: freecell serve --host 0.0.0.0 --role web
    ports: ["127.0.0.1:8001:8000"]
  web-2:
    <<: *site
    command: freecell serve --host 0.0.0.0 --role web
    ports: ["127.0.0.1:8002:8000"]
  play-1:
    <<: *site
    command: freecell serve --host 0.0.0.0 --role play
    ports: ["127.0.0.1:8003:8000"]
  play-2:
    <<: *site
    command: freecell serve --host 0.0.0.0 --role play
    ports: ["127.0.0.1:8004:8000"]
  worker:
    <<: *site
    command: freecell serve --host 0.0.0.0 --role worker
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: freecell
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "freecell"]
      interval: 2s
      retries: 30
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql/data"]
  redis:
    image: redis:7
    command: ["redis-server", "--save", ""]
    restart: unless-stopped

volumes:
  postgres:
