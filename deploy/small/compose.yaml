# A whole site in one container, on SQLite, behind Caddy with automatic https.
# Put DOMAIN=freecell.example.org, and any of the settings below, in .env beside this file.

name: freecell-small

services:
  site:
    build: { context: ../.., dockerfile: deploy/Dockerfile }
    # It publishes no port: whoever came past Caddy could claim any address.
    environment:
      FREECELL_URL: https://${DOMAIN:?Put the name of the site in .env, as DOMAIN=freecell.example.org}
      FREECELL_PROXY_COUNT: "1"
      FREECELL_NAME: ${FREECELL_NAME:-}
      FREECELL_LANGUAGE: ${FREECELL_LANGUAGE:-}
      FREECELL_SIGN_UP: ${FREECELL_SIGN_UP:-}
      FREECELL_BACKUPS: ${FREECELL_BACKUPS:-}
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
    volumes: ["data:/data"]
    read_only: true
    tmpfs: ["/tmp"]
    cap_drop: ["ALL"]
    security_opt: ["no-new-privileges:true"]
    init: true
    logging: { driver: local } # the default one grows without a bound
    restart: unless-stopped
    stop_grace_period: 30s
  caddy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN:-}
    # IPv4 only. Docker would relay IPv6 from its own address, and those visitors would share limits.
    ports: ["0.0.0.0:80:80", "0.0.0.0:443:443", "0.0.0.0:443:443/udp"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    logging: { driver: local }
    restart: unless-stopped

volumes:
  data:
  certificates:
