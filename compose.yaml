# Standpoints on PostgreSQL, OpenSearch and Redis. See docs/deploying.md.
name: standpoints

x-standpoints: &standpoints
  build: .
  restart: unless-stopped
  init: true
  environment:
    DATABASE_URL: postgres://standpoints:${POSTGRES_PASSWORD:?set it in .env, to letters and digits}@database/standpoints
    ELASTICSEARCH_URL: http://search:9200
    CELERY_BROKER_URL: redis://broker:6379/0
    STANDPOINTS_ALLOWED_HOSTS: ${STANDPOINTS_ALLOWED_HOSTS:-}
    STANDPOINTS_HTTPS: ${STANDPOINTS_HTTPS:-0}
  volumes: [models:/models]
  depends_on:
    database: { condition: service_healthy }
    search: { condition: service_healthy }
    broker: { condition: service_started }

x-background: &background
  <<: *standpoints
  healthcheck: { disable: true }

services:
  web:
    <<: *standpoints
    command: standpoints serve --no-workers
    # The only port that is published, and only to this machine.
    ports: ["127.0.0.1:8000:8000"]
  imports:
    <<: *background
    command: celery -A webapp worker --pool solo -Q imports,fetching
  readers:
    <<: *background
    # The readers' worker uses the large side model once it is built.
    command: sh -c "standpoints build_models && exec celery -A webapp worker --pool solo -Q readers"
  beat:
    <<: *background
    command: celery -A webapp beat

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: standpoints
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck: { test: pg_isready -h 127.0.0.1 -U standpoints, interval: 5s, retries: 30 }
  search:
    image: opensearchproject/opensearch:3.5.0
    restart: unless-stopped
    environment:
      discovery.type: single-node
      DISABLE_SECURITY_PLUGIN: "true"
      DISABLE_INSTALL_DEMO_CONFIG: "true"
      OPENSEARCH_JAVA_OPTS: -Xms1g -Xmx1g
    volumes: [search:/usr/share/opensearch/data]
    healthcheck: { test: curl -fs http://127.0.0.1:9200/_cluster/health, interval: 5s, retries: 60 }
  broker:
    image: redis:8
    restart: unless-stopped
    command: redis-server --save ""

volumes:
  database:
  models:
  search:
