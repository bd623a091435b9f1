# The services that both compose files extend.
services:
  secrets:
    build: &build
      context: ..
      dockerfile: docker/Dockerfile
    entrypoint: ["make-secrets"]
    healthcheck: { disable: true }
    volumes: ["secrets:/secrets"]

  gridpath:
    build: *build
    restart: unless-stopped
    environment:
      GRIDPATH_TOKEN_FILE: /secrets/token
      GRIDPATH_READ_TOKEN_FILE: /secrets/read-token
      GRIDPATH_LOG_FORMAT: json
    volumes: ["secrets:/secrets:ro"]
    # The server takes its own memory limit from this one.
    mem_limit: ${GRIDPATH_CONTAINER_MEMORY:-2g}
    ulimits: { nofile: 65536 }
    stop_grace_period: 30s
    read_only: true
    tmpfs: ["/tmp"]
    cap_drop: ["ALL"]
    security_opt: ["no-new-privileges:true"]
