# One server with its grids in SQLite, guarded by tokens and watched by Prometheus.
#
#   docker compose up --detach
#   docker compose exec gridpath cat /secrets/token
name: gridpath

services:
  secrets:
    extends: { file: services.yaml, service: secrets }

  gridpath:
    extends: { file: services.yaml, service: gridpath }
    depends_on:
      secrets: { condition: service_completed_successfully }
    ports: ["${GRIDPATH_PUBLISH:-127.0.0.1:8080}:8080"]
    volumes: ["data:/data"]

  prometheus:
    image: prom/prometheus:v2.53.0
    restart: unless-stopped
    depends_on:
      secrets: { condition: service_completed_successfully }
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - secrets:/secrets:ro
      - metrics:/prometheus

volumes:
  data:
  metrics:
  secrets:
