# One container on SQLite, at http://127.0.0.1:8000/
#     docker compose up
# Replicas on PostgreSQL behind nginx, at http://127.0.0.1:8080/wordsearch/
#     POSTGRES_PASSWORD=... docker compose --profile scaled up nginx
name: wordsearch

x-confined: &confined
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped

x-service: &service
  <<: *confined
  build: .
  init: true # to reap the child processes of a worker that died
  stop_grace_period: 1m # for the requests in flight
  mem_limit: 4g # one worker and its child processes; docs/operations.md has the sum

# Passed on from the shell or from .env, when set there.
x-settings: &settings
  OTEL_EXPORTER_OTLP_ENDPOINT:
  OTEL_EXPORTER_OTLP_HEADERS:
  OTEL_SERVICE_NAME:
  WORDSEARCH_API_KEYS:
  WORDSEARCH_CORS_ORIGINS:
  WORDSEARCH_FRAME_ORIGINS:
  WORDSEARCH_MAX_AXIS:
  WORDSEARCH_MAX_DOCUMENT_BYTES:
  WORDSEARCH_MAX_FILE_BYTES:

services:
  wordsearch:
    <<: *service
    environment: *settings
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["sqlite:/data"]

  nginx:
    <<: *confined
    profiles: [scaled]
    image: nginx:1.28-alpine
    user: nginx
    entrypoint: [nginx, -p, /tmp, -e, stderr, -c, /etc/nginx/nginx.conf, -g, "daemon off;"]
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["./deploy/nginx.conf:/etc/nginx/nginx.conf:ro"]
    depends_on:
      replica:
        condition: service_healthy

  replica:
    <<: *service
    profiles: [scaled]
    deploy:
      replicas: 3
    environment:
      <<: *settings
      WORDSEARCH_DATABASE_URL: postgresql://wordsearch@postgres/wordsearch
      WORDSEARCH_ROOT_PATH: /wordsearch
      PGPASSWORD: ${POSTGRES_PASSWORD:-} # not in the URL, where it would need escaping
      FORWARDED_ALLOW_IPS: "*" # no port is published, so callers come through nginx
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    profiles: [scaled]
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: wordsearch
      # Without one, PostgreSQL refuses to start. Requiring it here would stop the single
      # container too, since Compose fills in the whole file whatever the profile.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, which the server that only sets up a new database doesn't listen on.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, wordsearch]
      interval: 2s
      retries: 30

volumes:
  sqlite:
  postgres:
