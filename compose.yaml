# The judge and its practice page on this machine's port 50051. See docs/operators.md.
#
#   mkdir -m 700 secrets && openssl rand -hex 32 > secrets/tokens && chmod 644 secrets/tokens
#   docker compose up --detach --wait

services:
  dragon:
    build: .
    restart: unless-stopped
    # It has no TLS, so others reach it through a proxy: see examples/nginx.conf.
    ports: ["127.0.0.1:50051:50051"]
    environment:
      DRAGON_WEB: "true"
      DRAGON_LOG_FORMAT: json
      # Each further program or heavy job that runs at once needs a core, and more memory and /tmp below.
      DRAGON_MAX_PROGRAMS: 2
      DRAGON_MAX_HEAVY_JOBS: 1
      DRAGON_MAX_QUEUED_PROGRAMS: 128
    secrets: [tokens]
    read_only: true
    # Programs are built in /tmp and run from there. The home folder keeps precompiled headers.
    tmpfs: ["/tmp:exec,mode=1777,size=2g"]
    volumes: ["home:/home/dragon"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    init: true
    # These are far above the usual need. A run that meets the limit on memory, or a full /tmp, is never blamed.
    mem_limit: 8g
    pids_limit: 4096
    # This is longer than the server's --drain-timeout.
    stop_grace_period: 15s
    # Unlike the default, this driver drops old logs.
    logging: { driver: local }

secrets:
  tokens:
    file: secrets/tokens

volumes:
  home:
