# Two nodes on one PostgreSQL. A node listens beyond loopback only once an API key exists:
#
#   export POSTGRES_PASSWORD=... CUTCARD_ORIGIN=...
#   docker compose run --rm node-a keys create --operator acme --role backend
#   docker compose up

x-node: &node
  build: .
  restart: unless-stopped
  stop_grace_period: 15s
  environment:
    CUTCARD_DATABASE: postgres://cutcard@database/cutcard?sslmode=disable
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it}
    CUTCARD_ORIGIN: ${CUTCARD_ORIGIN:?set it to the name of your deployment, which can never change}
  volumes:
    - keys:/var/lib/cutcard
  depends_on:
    database:
      condition: service_healthy

services:
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: cutcard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=cutcard"]
      interval: 2s
      retries: 30

  node-a:
    <<: *node
    ports: ["127.0.0.1:50051:50051"]

  node-b:
    <<: *node
    ports: ["127.0.0.1:50052:50051"]

volumes:
  database:
  keys:
