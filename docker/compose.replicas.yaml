# Two replicas on one PostgreSQL database, behind nginx.
#
#   docker compose -f compose.replicas.yaml up --detach
#   docker compose -f compose.replicas.yaml exec gridpath-1 cat /secrets/token
name: gridpath-replicas

services:
  secrets:
    extends: { file: services.yaml, service: secrets }

  postgres:
    image: postgres:15
    restart: unless-stopped
    depends_on:
      secrets: { condition: service_completed_successfully }
    environment:
      POSTGRES_USER: gridpath
      POSTGRES_PASSWORD_FILE: /secrets/database-password
    volumes: ["database:/var/lib/postgresql/data", "secrets:/secrets:ro"]
    healthcheck:
      # Over TCP, since the server that sets up a new database listens only on its socket.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=gridpath"]
      interval: 2s
      retries: 30

  gridpath-1: &replica
    extends: { file: services.yaml, service: gridpath }
    depends_on:
      postgres: { condition: service_healthy }
    environment:
      GRIDPATH_STORE: postgresql://gridpath@postgres/gridpath
      PGPASSFILE: /secrets/pgpass

  gridpath-2: *replica

  nginx:
    image: nginx:1.26
    restart: unless-stopped
    depends_on:
      # nginx looks up the replicas' addresses when it starts.
      gridpath-1: { condition: service_healthy, restart: true }
      gridpath-2: { condition: service_healthy, restart: true }
    ports: ["${GRIDPATH_PUBLISH:-127.0.0.1:8080}:8080"]
    volumes:
      - ./nginx/replicas.conf:/etc/nginx/conf.d/default.conf:ro
      - ./nginx/gridpath-proxy.conf:/etc/nginx/snippets/gridpath-proxy.conf:ro

volumes:
  database:
  secrets:
