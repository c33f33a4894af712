# Two servers and two workers on PostgreSQL and an S3 bucket, behind Caddy. docs/deploying.md lists what `.env` must hold.
x-tonemark: &tonemark
  build: .
  restart: unless-stopped
  init: true
  stop_grace_period: 30s
  deploy:
    replicas: 2
  depends_on:
    postgres:
      condition: service_healthy
  env_file: .env
  environment:
    DATABASE_URL: postgresql://tonemark@postgres/tonemark
    PGPASSWORD: ${POSTGRES_PASSWORD:?}
    TONEMARK_S3_URL: ${TONEMARK_S3_URL:?}
    TONEMARK_PUBLIC_URL: ${TONEMARK_PUBLIC_URL:?}
    TONEMARK_PROXIES: '1'
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:9464/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
    start_period: 60s

services:
  server:
    <<: *tonemark
    command: serve --no-jobs --host 0.0.0.0 --metrics-port 9464

  worker:
    <<: *tonemark
    command: worker --host 0.0.0.0 --metrics-port 9464

  postgres:
    image: postgres:15
    restart: unless-stopped
    shm_size: 256m
    environment:
      POSTGRES_USER: tonemark
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username tonemark
      interval: 5s
    volumes:
      - postgres:/var/lib/postgresql/data

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ['80:80', '443:443']
    configs:
      - source: caddy
        target: /etc/caddy/Caddyfile
    volumes:
      - certificates:/data

configs:
  caddy:
    content: |
      ${TONEMARK_PUBLIC_URL:?} {
        reverse_proxy {
          dynamic a server 4000 {
            refresh 5s
          }
          lb_try_duration 10s
        }
      }

volumes:
  postgres:
  certificates:
